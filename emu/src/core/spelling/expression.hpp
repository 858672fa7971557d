// Integer expressions, with the operators and precedence of C.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "spelling/integer.hpp"

namespace bitoracle::spelling {

struct Expression {
  enum class Kind { literal, name, unary, chain, choice, cast, call } kind;
  std::string_view word{};  // a name, or a unary operator
  std::vector<Expression> operands{};
  std::optional<IntegerType> type{};  // of a literal, a cast or a call's template argument
  std::uint64_t bits = 0;             // of a literal
  // In a chain, those between its operands, to apply from the left. A long sum so stays shallow.
  std::vector<std::string_view> operators{};
  std::string_view text{};
};

// Throws InputError, also for nesting beyond max_expression_depth.
Expression parse_expression(std::string_view text, Dialect dialect);

// "uint8_t", "unsigned long long" or, in PTX, ".u64".
std::optional<IntegerType> find_integer_type(std::string_view name, Dialect dialect);

}  // namespace bitoracle::spelling
