#include "fit.hpp"

#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include <string>

namespace bitoracle {

void throw_misfit(const Form& form, std::size_t slot, std::uint64_t value, bool is_negative) {
  if (form.slot_width(slot) != 0) {
    throw InputError(fmt::format("{}{:#x} does not fit the {} bits of {} in {}",
                                 is_negative ? "-" : "", value, form.slot_width(slot),
                                 form.slot_name(slot), form.name));
  }
  if (slot < max_operands)
    throw InputError(fmt::format("{} has no operand {}", form.name, slot + 1));
  const bool in_place = slot == dest_slot && form.family->register_width != 0;
  throw InputError(fmt::format("{} takes no {}={}", form.name, form.slot_name(slot),
                               in_place ? ": its first operand is the destination" : ""));
}

std::string refusal_of(const Form& form, const Inputs& in) {
  const std::size_t slot = form.refused_slot(in);
  const auto [least, most] = form.range_of(slot, in);
  return fmt::format(
      "{} cannot be encoded: {}{} must be from {} to {}, not {}", form.name,
      least == 0 ? "" : fmt::format("with {} {}, ", form.slot_name(slot - 1), in[slot - 1]),
      form.slot_name(slot), least, most, in[slot]);
}

void throw_refused(const Form& form, const Inputs& in) { throw InputError(refusal_of(form, in)); }

void require_operand_count(const Form& form, std::size_t given) {
  const std::size_t wanted = form.operands.size();
  if (given == wanted) return;
  std::string names;
  for (const Operand& operand : form.operands) {
    names += fmt::format("{}{}", names.empty() ? " (" : ", ", operand.name);
  }
  throw InputError(fmt::format("{} takes {} operand{}{}{}, not {}", form.name, wanted,
                               wanted == 1 ? "" : "s", names, names.empty() ? "" : ")", given));
}

unsigned require_lanes(const Form& form) {
  if (form.family->lanes != 0) return form.family->lanes;
  throw InputError(
      fmt::format("{} has no lanes: {} forms do not run in a warp", form.name, form.family->name));
}

}  // namespace bitoracle
