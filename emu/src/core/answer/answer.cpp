#include <bitoracle/answer.hpp>

#include "encoded.hpp"

namespace bitoracle {

Answer answer(std::string_view line, Profile profile) {
  SpelledLine spelled = parse_spelled_line(line);
  const Profile in_effect = profile_in_effect(spelled.line, profile);
  std::vector<Outcome> outcomes = outcomes_of(spelled, profile);
  std::vector<const Rule*> rules;
  if (spelled.false_guard.empty())
    rules = spelled.line.encoding == 0
                ? spelled.line.instruction->rules_for(spelled.line.lanes, in_effect)
                : spelled.line.instruction->rules_for(in_low_bits(spelled.line).lanes, in_effect);
  const Verdict verdict = judge(outcomes, spelled.line.claimed);
  return {std::move(spelled), profile, in_effect, std::move(outcomes), std::move(rules), verdict};
}

std::variant<Answer, Evaluation> answer_or_run(std::string_view line, std::string_view as_program,
                                               Profile profile,
                                               const std::vector<std::string>& compiler_flags) {
  try {
    return answer(line, profile);
  } catch (const InputError&) {
    if (!is_program(as_program)) throw;
  }
  return Program(as_program, system_compiler(compiler_flags)).evaluate({}, profile);
}

}  // namespace bitoracle
