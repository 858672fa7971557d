#include "spelling/integer.hpp"

#include <bitoracle/detail/bits.hpp>
#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include "text/number.hpp"
#include "text/text.hpp"

namespace bitoracle::spelling {
namespace {

IntegerType int_type(Dialect dialect) {
  if (dialect == Dialect::logic) return {1, false};
  return {dialect == Dialect::ptx ? 64U : 32U, true};
}

bool is_negative(Integer value) { return value.type.is_signed && (value.bits >> 63) != 0; }

Integer shifted(std::string_view op, Integer value, Integer count, Dialect dialect) {
  const IntegerType type = promoted(value.type, dialect);
  if (count.bits >= type.width) {
    throw InputError(
        fmt::format("in this expression a shift count must be from 0 to {}", type.width - 1));
  }
  if (op == "<<") return convert(value.bits << count.bits, type);
  return {is_negative(value) ? ~(~value.bits >> count.bits) : value.bits >> count.bits, type};
}

// Works on magnitudes, so that the most negative value divided by -1 wraps and does not trap.
Integer divided(std::string_view op, Integer a, Integer b) {
  if (b.bits == 0) throw InputError("the expression divides by 0");
  const auto with_sign = [](std::uint64_t bits, bool minus) { return minus ? 0 - bits : bits; };
  const std::uint64_t top = with_sign(a.bits, is_negative(a));
  const std::uint64_t bottom = with_sign(b.bits, is_negative(b));
  return convert(op == "%" ? with_sign(top % bottom, is_negative(a))
                           : with_sign(top / bottom, is_negative(a) != is_negative(b)),
                 a.type);
}

bool compares(std::string_view op, Integer a, Integer b) {
  if (a.bits == b.bits) return op == "==" || op == "<=" || op == ">=";
  const bool less = is_negative(a) != is_negative(b) ? is_negative(a) : a.bits < b.bits;
  return op == "!=" || op[0] == (less ? '<' : '>');
}

}  // namespace

IntegerType promoted(IntegerType type, Dialect dialect) {
  return type.width < int_type(dialect).width ? int_type(dialect) : type;
}

IntegerType common_type(IntegerType left, IntegerType right, Dialect dialect) {
  const IntegerType a = promoted(left, dialect);
  const IntegerType b = promoted(right, dialect);
  if (a.width != b.width) return a.width > b.width ? a : b;
  return {a.width, a.is_signed && b.is_signed};
}

Integer convert(std::uint64_t bits, IntegerType type) {
  const bool extend = type.is_signed && ((bits >> (type.width - 1)) & 1) != 0;
  return {extend ? bits | ~ones(type.width) : bits & ones(type.width), type};
}

Integer read_literal(std::string_view text, Dialect dialect) {
  const std::uint64_t bits = parse_number(text).bits(64, "a constant");
  if (dialect == Dialect::logic) {
    if (bits > 1) throw InputError(fmt::format("{} is not a truth value: 0 or 1", quote(text)));
    return {bits, int_type(dialect)};
  }
  const bool says_unsigned = text.find_first_of("uU") != std::string_view::npos;
  const bool says_long = text.find_first_of("lL") != std::string_view::npos;
  // The first type that holds it. A decimal literal skips unsigned int unless it asks for it.
  if (dialect == Dialect::cpp && !says_long) {
    if (bits <= ones(31)) return {bits, {32, !says_unsigned}};
    if (bits <= ones(32) && (says_unsigned || text[0] == '0')) return {bits, {32, false}};
  }
  return {bits, {64, !says_unsigned && bits <= ones(63)}};
}

Integer apply_unary(char op, Integer operand, Dialect dialect) {
  if (op == '!') return {operand.bits == 0, int_type(dialect)};
  IntegerType type = promoted(operand.type, dialect);
  if (op == '~' && dialect == Dialect::ptx) type.is_signed = false;
  return convert(op == '~' ? ~operand.bits : op == '-' ? 0 - operand.bits : operand.bits, type);
}

Integer apply_binary(std::string_view op, Integer left, Integer right, Dialect dialect) {
  if (op == "<<" || op == ">>") return shifted(op, left, right, dialect);
  if (op == "&&") return {left.bits != 0 && right.bits != 0, int_type(dialect)};
  if (op == "||") return {left.bits != 0 || right.bits != 0, int_type(dialect)};

  IntegerType type = common_type(left.type, right.type, dialect);
  if (op == "%" && dialect == Dialect::ptx) type.is_signed = false;
  const Integer a = convert(left.bits, type);
  const Integer b = convert(right.bits, type);
  if (op == "/" || op == "%") return divided(op, a, b);
  if (op == "*") return convert(a.bits * b.bits, type);
  if (op == "+") return convert(a.bits + b.bits, type);
  if (op == "-") return convert(a.bits - b.bits, type);
  if (op == "&") return {a.bits & b.bits, type};
  if (op == "^") return {a.bits ^ b.bits, type};
  if (op == "|") return {a.bits | b.bits, type};
  return {compares(op, a, b), int_type(dialect)};
}

Integer apply_choice(Integer condition, Integer if_true, Integer if_false, Dialect dialect) {
  return convert(condition.bits != 0 ? if_true.bits : if_false.bits,
                 common_type(if_true.type, if_false.type, dialect));
}

std::uint64_t fit_integer(Integer value, std::string_view text, unsigned width,
                          std::string_view what) {
  const auto has = [&](char mark) { return text.find(mark) != std::string_view::npos; };
  const bool fits = value.bits <= ones(width) ||
                    ((value.type.is_signed || has('-')) && ~value.bits <= ones(width - 1)) ||
                    (has('~') && ~value.bits <= ones(width));
  if (!fits)
    throw InputError(fmt::format("{} does not fit the {} bits of {}", quote(text), width, what));
  return value.bits & ones(width);
}

}  // namespace bitoracle::spelling
