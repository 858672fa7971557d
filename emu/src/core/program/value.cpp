#include "program/value.hpp"

#include <algorithm>

namespace bitoracle::program {

Bits Bits::combine(Op op, const Bits& a, const Bits& b) {
  if (a.undefined.is(0) && b.undefined.is(0)) return Bits(Term::combine(op, a.value, b.value));
  const auto result = Partial<Term>::of(op, {a.value, a.undefined}, {b.value, b.undefined});
  return Bits(result.value, result.unknown, a.causes | b.causes);
}

void Value::may_point_like(const Value& other) {
  for (const unsigned object : other.objects) {
    if (std::ranges::count(objects, object) == 0) objects.push_back(object);
  }
}

Value either(const Term& condition, const Value& if_true, const Value& if_false) {
  const auto pick = [&](const Term& yes, const Term& no) {
    return yes.is_same_as(no) ? yes : select(condition, yes, no);
  };
  const Bits& yes = if_true.bits;
  const Bits& no = if_false.bits;
  Value both{
      Bits(pick(yes.value, no.value), pick(yes.undefined, no.undefined), yes.causes | no.causes),
      std::max(if_true.width, if_false.width), if_true.objects};
  both.may_point_like(if_false);
  return both;
}

Bits low(const Bits& a, unsigned width) { return a & ones(width); }

Bits is_negative(const Bits& a, unsigned width) { return is_set(a, width - 1); }

Bits extend(const Bits& a, unsigned width, bool is_signed) {
  return is_signed && width < 64 ? a | (is_negative(a, width) & ~ones(width)) : a;
}

Bits is_below(const Bits& a, const Bits& b, unsigned width, bool is_signed) {
  const Bits sign = is_signed ? std::uint64_t{1} << (width - 1) : 0;
  return is_less(a ^ sign, b ^ sign);
}

Bits shift_down(const Bits& a, const Bits& count, unsigned width, bool is_signed) {
  if (!is_signed) return a >> count;
  return (a >> count) | low(is_negative(a, width) & ~(Bits(ones(width)) >> count), width);
}

Bits product(const Bits& a, const Bits& b, unsigned width) {
  return low(Bits::combine(Op::multiply, a, b), width);
}

Bits high_product(const Bits& a, const Bits& b, unsigned width, bool is_signed) {
  if (width <= 32)
    return product(extend(a, width, is_signed), extend(b, width, is_signed), 2 * width) >> width;
  const Bits inner = product(a >> 32, low(b, 32), 64) + (product(low(a, 32), low(b, 32), 64) >> 32);
  const Bits outer = product(low(a, 32), b >> 32, 64) + low(inner, 32);
  const Bits high = product(a >> 32, b >> 32, 64) + (inner >> 32) + (outer >> 32);
  return is_signed ? high - (is_negative(a, 64) & b) - (is_negative(b, 64) & a) : high;
}

Bits divided(Op op, const Bits& a, const Bits& b, unsigned width, bool is_signed) {
  if (!is_signed) return Bits::combine(op, a, b);
  const auto negated_if = [&](const Bits& condition, const Bits& bits) {
    return low((bits ^ condition) - condition, width);
  };
  const Bits top = is_negative(a, width);
  const Bits bottom = is_negative(b, width);
  return negated_if(op == Op::divide ? top ^ bottom : top,
                    Bits::combine(op, negated_if(top, a), negated_if(bottom, b)));
}

Bits overflows(Op op, const Bits& a, const Bits& b, unsigned width, bool is_signed) {
  if (op == Op::divide || op == Op::remainder)
    return is_signed ? is_equal(a, ones(width - 1) + 1) & is_equal(b, ones(width)) : 0;
  const Bits result = low(Bits::combine(op, a, b), width);
  if (op == Op::multiply) {
    return ~is_equal(high_product(a, b, width, is_signed),
                     is_signed ? low(is_negative(result, width), width) : 0);
  }
  if (!is_signed) return op == Op::add ? is_less(result, a) : is_less(a, b);
  return is_negative((a ^ result) & (op == Op::add ? b ^ result : a ^ b), width);
}

}  // namespace bitoracle::program
