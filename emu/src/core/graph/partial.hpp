// A word of which some bits are unknown: because they are undefined, or because inputs may vary.
#pragma once

#include <bitoracle/graph.hpp>

namespace bitoracle {

template <Word W>
W fill_upwards(const W& a) {
  return a | (W(0) - a);
}

template <Word W>
W fill_downwards(W a) {
  for (unsigned step = 1; step < 64; step *= 2) a = a | (a >> W(step));
  return a;
}

// A bit of a result is known only if no unknown bit can change it. Two unknown bits are taken to
// be unrelated, so a - a is as unknown as a is.
template <Word W>
struct Partial {
  W value = 0;  // 0 where it is unknown
  W unknown = 0;

  W possible() const { return value | unknown; }

  static Partial of(Op op, const Partial& a, const Partial& b) {
    const W value = detail::apply_op(op, a.value, b.value);
    const W unknown = unknown_bits(op, a, b, value);
    return {op == Op::bit_and || op == Op::bit_or ? value : value & ~unknown, unknown};
  }

 private:
  static W unknown_bits(Op op, const Partial& a, const Partial& b, const W& value) {
    const W either = a.unknown | b.unknown;
    switch (op) {
      // Written so that beside a known operand, the other's value drops out.
      case Op::bit_and:
        return (a.unknown & b.possible()) | (b.unknown & a.possible());
      case Op::bit_or:
        return (a.unknown & ~b.value) | (b.unknown & ~a.value);
      // A carry is known if it is the same at both extremes.
      case Op::add:
        return either | (value ^ (a.possible() + b.possible()));
      case Op::subtract:
        return either | ((a.possible() - b.value) ^ (a.value - b.possible()));
      case Op::shift_left:
        return (a.unknown << b.value) |
               (~is_zero(b.unknown) & fill_upwards(a.possible() << b.value));
      case Op::shift_right:
        return (a.unknown >> b.value) |
               (~is_zero(b.unknown) & fill_downwards(a.possible() >> b.value));
      case Op::is_equal:
        return ~is_zero(either) & is_zero((a.value ^ b.value) & ~either);
      case Op::is_less:
        return is_less(a.value, b.possible()) & ~is_less(a.possible(), b.value);
      case Op::multiply:
        return fill_upwards(either) & ~is_zero(a.possible()) & ~is_zero(b.possible()) &
               low_mask(bit_length<64>(a.possible()) + bit_length<64>(b.possible()));
      case Op::divide:
      case Op::remainder:
        return ~is_zero(either) & fill_downwards(a.possible());
      default:
        return either;
    }
  }
};

}  // namespace bitoracle
