// What programs compute with.
#pragma once

#include "graph/circuit.hpp"

namespace bitoracle::program {

// A Word whose undefined bits stay undefined through all that depends on them.
struct Bits : detail::Combined<Bits> {
  Bits(std::uint64_t constant = 0) : value(constant) {}
  explicit Bits(const Term& defined_part, const Term& undefined_bits = 0, std::uint64_t why = 0)
      : value(defined_part), undefined(undefined_bits), causes(undefined.is(0) ? 0 : why) {}

  static Bits combine(Op op, const Bits& a, const Bits& b);

  bool is_constant() const { return value.is_constant() && undefined.is(0); }

  Term value;  // 0 where it is undefined
  Term undefined = 0;
  std::uint64_t causes = 0;  // a bit for each of the machine's
};

struct Value {
  Bits bits{};
  unsigned width = 0;               // no bit is set above it; 0 for no value at all
  std::vector<unsigned> objects{};  // for an address, those that it may point into

  void may_point_like(const Value& other);
};

Value either(const Term& condition, const Value& if_true, const Value& if_false);

// Integers of any width. Operands and results have no bit above it.
Bits low(const Bits& a, unsigned width);
Bits extend(const Bits& a, unsigned width, bool is_signed);  // to 64 bits
Bits is_negative(const Bits& a, unsigned width);
Bits is_below(const Bits& a, const Bits& b, unsigned width, bool is_signed);
Bits shift_down(const Bits& a, const Bits& count, unsigned width, bool is_signed);
Bits product(const Bits& a, const Bits& b, unsigned width);
Bits high_product(const Bits& a, const Bits& b, unsigned width, bool is_signed);
// `op` is divide or remainder. It rounds towards 0.
Bits divided(Op op, const Bits& a, const Bits& b, unsigned width, bool is_signed);
// `op` is add, subtract, multiply, or either of those.
Bits overflows(Op op, const Bits& a, const Bits& b, unsigned width, bool is_signed);

}  // namespace bitoracle::program
