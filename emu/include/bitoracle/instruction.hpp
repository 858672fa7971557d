// Forms by name, and evaluating one case.
#pragma once

#include <bitoracle/errors.hpp>
#include <bitoracle/form.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bitoracle {

// A form together with its semantics.
class Instruction {
 public:
  using Semantics = Outcome (*)(std::span<const Inputs> lanes, unsigned lane, Profile);

  Instruction(const Form& form, Semantics semantics, std::size_t row)
      : form_(&form), semantics_(semantics), row_(row) {}

  const Form& form() const { return *form_; }
  std::size_t row() const { return row_; }  // its place in instructions()

  // These throw InputError for an input that does not fit, or for too few lanes.
  Outcome evaluate(const Inputs& inputs, Profile profile = Profile::portable) const;
  void evaluate(std::span<const Inputs> lanes, std::span<Outcome> outcomes,
                Profile profile = Profile::portable) const;

  // The edge cases, undefined cases and errata that hold in any of the lanes.
  std::vector<const Rule*> rules_for(std::span<const Inputs> lanes,
                                     Profile profile = Profile::portable) const;

  // Those of them that bear on a bit that `claimed` has wrong.
  std::vector<const Rule*> rules_broken_by(std::span<const Inputs> lanes,
                                           std::span<const Outcome> claimed, Profile profile) const;

 private:
  const Form* form_;
  Semantics semantics_;
  std::size_t row_;
};

std::span<const Instruction> instructions();

// Names are matched without regard to case. An unknown one throws InputError, with suggestions.
const Instruction& find_instruction(std::string_view name);
Profile find_profile(std::string_view name);

// Each name is a form, a mnemonic ("bfe") or a family ("x86"). No names means every form.
std::vector<const Instruction*> select_instructions(std::span<const std::string> names);

}  // namespace bitoracle
