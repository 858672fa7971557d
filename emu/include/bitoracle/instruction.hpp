// Forms by name, and evaluating one case.
#pragma once

#include <bitoracle/detail/errors.hpp>
#include <bitoracle/detail/form.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bitoracle {

// A form together with its semantics.
class Instruction {
 public:
  using Semantics = void (*)(std::span<const Inputs>, std::span<Outcome>, Behaviours);

  Instruction(const Form& form, Semantics semantics, std::size_t row)
      : form_(&form), semantics_(semantics), row_(row) {
    for (std::size_t slot = 0; slot < slot_count; ++slot)
      beyond_[slot] = ~ones(form.slot_width(slot));
  }

  const Form& form() const { return *form_; }
  // Its place in instructions(). A function such as __builtin_clz is numbered after those.
  std::size_t row() const { return row_; }
  bool is_in_table() const { return semantics_ != nullptr; }

  // These throw InputError for an input that does not fit or cannot be encoded, or for too few
  // lanes.
  Outcome evaluate(const Inputs& inputs, Behaviours chip = {}) const;
  void evaluate(std::span<const Inputs> lanes, std::span<Outcome> outcomes,
                Behaviours chip = {}) const;

  // The edge cases, undefined cases and errata that hold in any of the lanes.
  std::vector<const Rule*> rules_for(std::span<const Inputs> lanes, Behaviours chip = {}) const;

  // Those of them that bear on a bit that `claimed` has wrong.
  std::vector<const Rule*> rules_broken_by(std::span<const Inputs> lanes,
                                           std::span<const Outcome> claimed, Behaviours chip) const;

  // Itself, unless the chip runs another form in its place.
  const Instruction& as_run_on(Behaviours chip) const;

 private:
  const Form* form_;
  Semantics semantics_;
  std::size_t row_;
  Inputs beyond_;  // the bits that do not fit
};

using Instructions = std::vector<const Instruction*>;

std::span<const Instruction> instructions();

// A form, or a function that programs can call: __clz, __builtin_clz, std::rotl.u32.
// Names are matched without regard to case. An unknown one throws InputError, with suggestions.
const Instruction& find_instruction(std::string_view name);
Profile find_profile(std::string_view name);

// Each name is a form, a mnemonic ("bfe") or a family ("x86"). No names means every form.
Instructions select_instructions(std::span<const std::string> names);

// Throws InputError, with the operands' names.
void require_operand_count(const Form& form, std::size_t given);

// Each way to pick one behaviour or none at each of a form's points. The first picks none at all.
std::vector<Behaviours> choices_for(const Form& form);

}  // namespace bitoracle
