// The typed integers of constant expressions, and their operators.
#pragma once

#include <cstdint>
#include <string_view>

namespace bitoracle::spelling {

enum class Dialect {
  ptx,    // everything has 64 bits; ~ and % make their operands unsigned
  cpp,    // an int has 32 bits, and a long 64
  logic,  // everything has one bit, so ~ and ! agree, as do & and &&
};

struct IntegerType {
  unsigned width;
  bool is_signed;

  bool operator==(const IntegerType&) const = default;
};

struct Integer {
  std::uint64_t bits;  // extended to 64 by the type's signedness
  IntegerType type;

  bool operator==(const Integer&) const = default;
};

Integer convert(std::uint64_t bits, IntegerType type);

// The integer promotions, and the usual arithmetic conversions.
IntegerType promoted(IntegerType type, Dialect dialect);
IntegerType common_type(IntegerType left, IntegerType right, Dialect dialect);

// These throw InputError where the language gives no value.
Integer read_literal(std::string_view text, Dialect dialect);
Integer apply_unary(char op, Integer operand, Dialect dialect);
Integer apply_binary(std::string_view op, Integer left, Integer right, Dialect dialect);
Integer apply_choice(Integer condition, Integer if_true, Integer if_false, Dialect dialect);

// The value of the expression `text`, as an operand. Throws InputError, naming `what`, unless it
// fits the width as a signed or an unsigned integer, or is the complement of one that does.
std::uint64_t fit_integer(Integer value, std::string_view text, unsigned width,
                          std::string_view what);

}  // namespace bitoracle::spelling
