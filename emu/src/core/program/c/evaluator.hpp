// C expressions on a machine, by the rules of C++20 on 64-bit Linux.
#pragma once

#include "program/c/calls.hpp"
#include "program/machine.hpp"
#include "spelling/expression.hpp"

namespace bitoracle::program {

using spelling::Expression;
using spelling::IntegerType;

struct Typed {
  Bits bits;
  IntegerType type;

  Typed as(IntegerType other) const;
  Value value() const { return {bits, type.width}; }
};

// Throws InputError for a name that it does not know.
using Variables = std::function<Typed(std::string_view name)>;

Typed evaluate_c(Machine& machine, const Expression& expression, const Variables& variables);
Typed apply_c(Machine& machine, std::string_view op, const Typed& left, const Typed& right,
              std::string_view text);

// A function of calls(), a CUDA function, or a form by its name.
Typed call_c(Machine& machine, const Expression& call, std::span<const Typed> arguments);
Typed run_call(Machine& machine, const Call& call, std::span<const Typed> arguments);

}  // namespace bitoracle::program
