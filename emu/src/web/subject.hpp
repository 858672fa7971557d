// What was typed, with its answer: one instruction or a program.
#pragma once

#include <bitoracle/answer.hpp>

namespace bitoracle::web {

struct ShownInput {
  std::string name;
  unsigned width;
  std::uint64_t value;
  std::size_t slot = 0;  // of an instruction
  bool is_control = false;
  bool is_flags = false;

  bool operator==(const ShownInput&) const = default;
};

struct InputBit {
  std::size_t input;
  unsigned bit;
};

// Its constructor throws InputError.
struct Subject {
  Subject(std::string typed, Profile asked, unsigned wanted_lane);

  const Answer* answer() const { return std::get_if<Answer>(&found); }
  const Evaluation* evaluation() const { return std::get_if<Evaluation>(&found); }
  bool has_claim() const {
    return answer() != nullptr ? answer()->has_claim() : evaluation()->verdict.has_value();
  }
  std::span<const Flag> flags() const;

  // The text with that bit flipped, as like the typed one as it can be. Throws InputError.
  std::string flipped(InputBit which) const;

  // For each bit of the input, the outcome with it flipped. Where that is refused, it stays as it
  // is.
  std::vector<Outcome> outcomes_of_flips(std::size_t input) const;

  std::string text;
  Profile profile;
  std::variant<Answer, Evaluation> found;
  unsigned lane = 0;
  std::vector<ShownInput> inputs;
  Outcome outcome;
  unsigned width;
};

}  // namespace bitoracle::web
