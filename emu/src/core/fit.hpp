// Refusing inputs that a form cannot hold, so that nothing is cut silently.
#pragma once

#include <bitoracle/instruction.hpp>

namespace bitoracle {

[[noreturn]] void throw_misfit(const Form& form, std::size_t slot, std::uint64_t value,
                               bool is_negative = false);

inline void require_fit(const Form& form, std::size_t slot, std::uint64_t value) {
  if (value > ones(form.slot_width(slot))) throw_misfit(form, slot, value);
}

[[noreturn]] void throw_refused(const Form& form, const Inputs& in);

inline void require_accepted(const Form& form, const Inputs& in) {
  if (form.has_bounds() && !form.accepts(in)) throw_refused(form, in);
}

// Why an assembler refuses these inputs.
std::string refusal_of(const Form& form, const Inputs& in);

// The size of the family's warp. Throws InputError if it has none.
unsigned require_lanes(const Form& form);

}  // namespace bitoracle
