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

}  // namespace bitoracle
