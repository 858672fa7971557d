// What the IR's arithmetic and intrinsics compute. Poison is a value whose bits are all undefined.
#pragma once

#include "program/machine.hpp"

namespace bitoracle::program {

// These give nothing for a name that they do not know.
std::optional<Bits> ir_arithmetic(Machine& machine, std::string_view opcode,
                                  std::span<const std::string_view> flags, const Value& a,
                                  const Value& b);
std::optional<Bits> ir_comparison(std::string_view predicate, const Value& a, const Value& b);

// One value, or a result and whether it overflowed. None for an intrinsic that is not modelled.
std::vector<Value> ir_intrinsic(Machine& machine, std::string_view name,
                                std::span<const Value> arguments);

// For a function that reports undefined behaviour, or gives up, the reason; else empty.
std::string_view why_it_stops(std::string_view function);

}  // namespace bitoracle::program
