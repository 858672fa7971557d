// The answer to one line: a case line, or PTX, x86 or a CUDA call as it was pasted.
#pragma once

#include <bitoracle/detail/compare.hpp>
#include <bitoracle/detail/spelling.hpp>
#include <bitoracle/program.hpp>

#include <string>
#include <variant>
#include <vector>

namespace bitoracle {

struct Answer {
  SpelledLine spelled;
  Profile asked;
  Profile profile;                 // in effect: see profile_in_effect
  std::vector<Outcome> outcomes;   // one for each lane
  std::vector<const Rule*> rules;  // that apply
  Verdict verdict;                 // on the result that the line came with, if any

  bool has_claim() const { return !spelled.line.claimed.empty(); }
  Conclusion conclusion() const {
    return conclude(!verdict.conforms(), has_claim() && verdict.bits_compared == 0);
  }
};

// Throws InputError.
Answer answer(std::string_view line, Profile profile = Profile::portable);

// What `eval` does. The two texts are the same words, as one line and as a program.
std::variant<Answer, Evaluation> answer_or_run(std::string_view line, std::string_view as_program,
                                               Profile profile,
                                               const std::vector<std::string>& compiler_flags = {});

struct Style {
  bool diagram = false;
  bool colour = false;  // as ANSI escapes
};

// Lines of 80 columns, but for a long case line without a diagram.
std::string format_answer(const Answer& answer, Style style = {});
std::string to_json(const Answer& answer);

}  // namespace bitoracle
