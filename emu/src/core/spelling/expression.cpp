#include "spelling/expression.hpp"

#include <bitoracle/detail/spelling.hpp>

#include <fmt/core.h>

#include <array>

#include "spelling/statement.hpp"

namespace bitoracle::spelling {
namespace {

struct BinaryOperator {
  std::string_view mark;
  int precedence;
};

// A mark comes before any that it starts with.
constexpr auto binary_operators = std::to_array<BinaryOperator>({{"||", 1},
                                                                 {"&&", 2},
                                                                 {"|", 3},
                                                                 {"^", 4},
                                                                 {"&", 5},
                                                                 {"==", 6},
                                                                 {"!=", 6},
                                                                 {"<<", 8},
                                                                 {">>", 8},
                                                                 {"<=", 7},
                                                                 {">=", 7},
                                                                 {"<", 7},
                                                                 {">", 7},
                                                                 {"+", 9},
                                                                 {"-", 9},
                                                                 {"*", 10},
                                                                 {"/", 10},
                                                                 {"%", 10}});

struct NamedType {
  std::string_view name;
  IntegerType type;
};

constexpr auto cpp_types = std::to_array<NamedType>({
    {"uint8_t", {8, false}},
    {"uint16_t", {16, false}},
    {"uint32_t", {32, false}},
    {"uint64_t", {64, false}},
    {"int8_t", {8, true}},
    {"int16_t", {16, true}},
    {"int32_t", {32, true}},
    {"int64_t", {64, true}},
    {"size_t", {64, false}},
    {"bool", {1, false}},
    {"uchar", {8, false}},
    {"ushort", {16, false}},
    {"uint", {32, false}},
    {"ulong", {64, false}},
});

// Such as "unsigned long long int", with its words in any order.
std::optional<IntegerType> type_of_keywords(std::string_view words) {
  IntegerType type{32, true};
  if (words.empty()) return std::nullopt;
  while (!words.empty()) {
    const std::string_view word = take_word(words);
    if (word == "unsigned") {
      type.is_signed = false;
    } else if (word == "char" || word == "short" || word == "long") {
      type.width = word == "char" ? 8 : word == "short" ? 16 : 64;
    } else if (word != "int" && word != "signed") {
      return std::nullopt;
    }
  }
  return type;
}

class ExpressionReader {
 public:
  ExpressionReader(std::string_view text, Dialect dialect) : rest_(trim(text)), dialect_(dialect) {}

  Expression read_all() {
    Expression all = choice(0);
    if (!rest_.empty()) fail("an operator");
    return all;
  }

 private:
  using Kind = Expression::Kind;

  static Expression over(Kind kind, Expression operand) {
    Expression node{kind};
    node.operands.push_back(std::move(operand));
    return node;
  }

  Expression since(std::string_view start, Expression node) const {
    node.text = trim(start.substr(0, start.size() - rest_.size()));
    return node;
  }

  Expression choice(unsigned depth) {
    const std::string_view start = rest_;
    Expression condition = binary(1, depth);
    if (!take_mark(rest_, "?")) return condition;
    Expression node = over(Kind::choice, std::move(condition));
    node.operands.push_back(enclosed(":", depth));
    node.operands.push_back(choice(depth + 1));
    return since(start, std::move(node));
  }

  Expression enclosed(std::string_view closing, unsigned depth) {
    Expression node = choice(depth + 1);
    if (!take_mark(rest_, closing)) fail(quote(closing));
    return node;
  }

  Expression binary(int least_precedence, unsigned depth) {
    const std::string_view start = rest_;
    Expression chain = over(Kind::chain, unary(depth));
    while (true) {
      const auto op = std::ranges::find_if(
          binary_operators, [&](const BinaryOperator& one) { return rest_.starts_with(one.mark); });
      if (op == binary_operators.end() || op->precedence < least_precedence) break;
      refuse_increment();
      take_mark(rest_, op->mark);
      chain.operators.push_back(op->mark);
      chain.operands.push_back(binary(op->precedence + 1, depth));
    }
    if (chain.operators.empty()) return std::move(chain.operands[0]);
    return since(start, std::move(chain));
  }

  Expression unary(unsigned depth) {
    if (depth > max_expression_depth) {
      throw InputError(fmt::format("the expression is nested deeper than the limit of {} levels",
                                   max_expression_depth));
    }
    const std::string_view start = rest_;
    const auto cast = [&](IntegerType type, Expression operand) {
      Expression node = over(Kind::cast, std::move(operand));
      node.type = type;
      return since(start, std::move(node));
    };
    refuse_increment();
    for (const std::string_view op : {"+", "-", "!", "~"}) {
      if (!take_mark(rest_, op)) continue;
      Expression node = over(Kind::unary, unary(depth + 1));
      node.word = op;
      return since(start, std::move(node));
    }
    if (take_mark(rest_, "(")) {
      const auto type = take_type(")");
      return type ? cast(*type, unary(depth + 1)) : enclosed(")", depth);
    }
    if (take_mark(rest_, "static_cast<")) {
      const auto type = take_type(">");
      if (!type) fail("an integer type");
      return cast(*type, unary(depth + 1));
    }
    if (const auto type = take_type("(")) return cast(*type, enclosed(")", depth));
    if (const auto type = take_type("{")) return cast(*type, enclosed("}", depth));
    return since(start, !rest_.empty() && is_digit(rest_[0]) ? literal() : name_or_call(depth));
  }

  // PTX has no such operators, and reads two signs.
  void refuse_increment() const {
    if (dialect_ != Dialect::cpp || !(rest_.starts_with("++") || rest_.starts_with("--"))) return;
    throw InputError(
        fmt::format("in C++, {} changes a variable, which an argument here cannot do; write x {} "
                    "1, or part two signs with a blank",
                    quote(rest_.substr(0, 2)), rest_[0]));
  }

  // C++ takes a sign after an e for part of the number, even in hex.
  void refuse_exponent(std::string_view literal) const {
    const std::string_view after = rest_.substr(literal.size());
    if (dialect_ != Dialect::cpp || to_lower(literal.back()) != 'e' ||
        !(after.starts_with('+') || after.starts_with('-')))
      return;
    throw InputError(
        fmt::format("in C++, {} starts one token, which is no integer; put a blank before the sign",
                    quote(rest_.substr(0, literal.size() + 1))));
  }

  // A type, if `closing` follows it.
  std::optional<IntegerType> take_type(std::string_view closing) {
    const std::size_t end = rest_.substr(0, longest_type).find(closing);
    if (end == std::string_view::npos) return std::nullopt;
    const auto type = find_integer_type(rest_.substr(0, end), dialect_);
    if (type) rest_ = trim(rest_.substr(end + 1));
    return type;
  }

  // Here % is an operator.
  static bool continues_word(char c) { return is_name_part(c) && c != '%'; }

  Expression literal() {
    const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, [&](char c) {
                                  return c == '\'' ? dialect_ == Dialect::cpp : continues_word(c);
                                }));
    refuse_exponent(word);
    rest_ = trim(rest_.substr(word.size()));
    std::string digits(word);
    std::erase(digits, '\'');
    const Integer value = read_literal(digits, dialect_);
    return {.kind = Kind::literal, .type = value.type, .bits = value.bits};
  }

  Expression name_or_call(unsigned depth) {
    take_mark(rest_, "::");
    std::size_t length = 0;
    while (length < rest_.size() && continues_word(rest_[length]))
      length += rest_.substr(length + 1).starts_with("::") ? 3U : 1U;
    if (length == 0) fail(dialect_ == Dialect::ptx ? "a number" : "a number or a name");
    Expression node{Kind::name, rest_.substr(0, length)};
    rest_ = trim(rest_.substr(length));
    if (node.word.find("::") != std::string_view::npos && take_mark(rest_, "<")) {
      node.type = take_type(">");
      if (!node.type) fail("an integer type");
    }
    if (!take_mark(rest_, "(")) return node;
    if (const auto type = node.word == "sizeof" ? take_type(")") : std::nullopt)
      return {.kind = Kind::literal, .type = IntegerType{64, false}, .bits = (type->width + 7) / 8};
    node.kind = Kind::call;
    if (take_mark(rest_, ")")) return node;
    do {
      node.operands.push_back(choice(depth + 1));
    } while (take_mark(rest_, ","));
    if (!take_mark(rest_, ")")) fail("')'");
    return node;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(fmt::format("expected {}, found {}", expected,
                                 rest_.empty() ? "the end of the expression" : quote(rest_)));
  }

  std::string_view rest_;
  Dialect dialect_;
};

}  // namespace

Expression parse_expression(std::string_view text, Dialect dialect) {
  return ExpressionReader(text, dialect).read_all();
}

std::optional<IntegerType> find_integer_type(std::string_view name, Dialect dialect) {
  name = trim(name);
  if (dialect == Dialect::ptx && (name == ".s64" || name == ".u64"))
    return IntegerType{64, name == ".s64"};
  if (dialect != Dialect::cpp) return std::nullopt;
  remove_prefix(name, "cuda::");
  remove_prefix(name, "std::");
  const auto found = std::ranges::find(cpp_types, name, &NamedType::name);
  return found == cpp_types.end() ? type_of_keywords(name) : found->type;
}

}  // namespace bitoracle::spelling
