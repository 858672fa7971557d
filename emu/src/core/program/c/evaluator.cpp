#include "program/c/evaluator.hpp"

#include <fmt/core.h>

#include "text/text.hpp"

namespace bitoracle::program {
namespace {

constexpr auto cpp = spelling::Dialect::cpp;
constexpr IntegerType c_int{32, true};

Typed truth(const Bits& condition) { return {condition & 1, c_int}; }

std::optional<Typed> standard_constant(std::string_view name) {
  if (name == "true" || name == "false") return Typed{name == "true" ? 1U : 0U, {1, false}};
  if (name == "CHAR_BIT") return Typed{8, c_int};
  const bool is_max = name.ends_with("_MAX");
  if (!is_max && !name.ends_with("_MIN")) return std::nullopt;
  std::string_view stem = name.substr(0, name.size() - 4);
  const bool is_signed = !stem.starts_with('U');
  stem.remove_prefix(is_signed ? 0 : 1);
  const std::map<std::string_view, unsigned> widths{{"INT8", 8},   {"INT16", 16}, {"INT32", 32},
                                                    {"INT64", 64}, {"INT", 32},   {"LONG", 64},
                                                    {"LLONG", 64}};
  const auto found = widths.find(stem);
  if (found == widths.end() || !(is_max || is_signed)) return std::nullopt;
  const IntegerType type{found->second, is_signed};
  const std::uint64_t most = ones(type.width - (is_signed ? 1 : 0));
  return Typed{is_max ? most : most + 1, type}.as(promoted(type, cpp));
}

class CEvaluator {
 public:
  CEvaluator(Machine& machine, const Variables& variables)
      : machine_(machine), variables_(variables) {}

  Typed value_of(const Expression& node) {
    using enum Expression::Kind;
    machine_.count_steps();
    if (node.kind == literal) return {node.bits & ones(node.type->width), *node.type};
    if (node.kind == name) {
      const auto constant = standard_constant(node.word);
      return constant ? *constant : variables_(node.word);
    }
    const Typed result = node.kind == cast     ? value_of(node.operands[0]).as(*node.type)
                         : node.kind == unary  ? of_unary(node)
                         : node.kind == chain  ? of_chain(node)
                         : node.kind == choice ? of_choice(node)
                                               : of_call(node);
    return node.kind == chain ? result : recorded(node.text, result);
  }

 private:
  Typed recorded(std::string_view text, const Typed& result) {
    machine_.record(text, result.value());
    return result;
  }

  // What C does not evaluate cannot spoil the result.
  Typed only_if(const Term& condition, const Expression& node) {
    const Term outer = std::exchange(machine_.reach, machine_.reach & condition);
    const Typed result = value_of(node);
    machine_.reach = outer;
    return result;
  }

  Typed of_unary(const Expression& node) {
    Typed a = value_of(node.operands[0]);
    a = a.as(promoted(a.type, cpp));
    if (node.word == "!") return truth(is_zero(a.bits));
    if (node.word == "-") return apply_c(machine_, "-", {0, a.type}, a, node.text);
    return {node.word == "~" ? low(~a.bits, a.type.width) : a.bits, a.type};
  }

  Typed of_chain(const Expression& node) {
    Typed left = value_of(node.operands[0]);
    for (std::size_t at = 0; at < node.operators.size(); ++at) {
      const std::string_view op = node.operators[at];
      const Expression& right = node.operands[at + 1];
      // With the bracket that may close the right operand.
      auto end = static_cast<std::size_t>(right.text.end() - node.text.begin());
      end = std::min(node.text.find_first_not_of(") ", end), node.text.size());
      const std::string_view text = trim(node.text.substr(0, end));
      if (op == "&&" || op == "||") {
        const Term goes_on = machine_.decide(op == "&&" ? ~is_zero(left.bits) : is_zero(left.bits));
        const Bits holds = ~is_zero(only_if(goes_on, right).bits);
        left = truth(op == "&&" ? Bits(goes_on) & holds : Bits(~goes_on) | holds);
      } else {
        left = apply_c(machine_, op, left, value_of(right), text);
      }
      recorded(text, left);
    }
    return left;
  }

  Typed of_choice(const Expression& node) {
    const Term holds = machine_.decide(~is_zero(value_of(node.operands[0]).bits));
    const Typed yes = only_if(holds, node.operands[1]);
    const Typed no = only_if(~holds, node.operands[2]);
    const IntegerType type = yes.type == no.type ? yes.type : common_type(yes.type, no.type, cpp);
    return {select(Bits(holds), yes.as(type).bits, no.as(type).bits), type};
  }

  Typed of_call(const Expression& node) {
    std::vector<Typed> arguments;
    arguments.reserve(node.operands.size());
    for (const Expression& operand : node.operands)
      arguments.push_back(only_if(node.word == "sizeof" ? 0 : ones(64), operand));
    return call_c(machine_, node, arguments);
  }

  Machine& machine_;
  const Variables& variables_;
};

}  // namespace

Typed Typed::as(IntegerType other) const {
  if (other.width == 1) return {~is_zero(bits) & 1, other};
  return {
      low(other.width > type.width ? extend(bits, type.width, type.is_signed) : bits, other.width),
      other};
}

Typed evaluate_c(Machine& machine, const Expression& expression, const Variables& variables) {
  return CEvaluator(machine, variables).value_of(expression);
}

Typed apply_c(Machine& machine, std::string_view op, const Typed& left, const Typed& right,
              std::string_view text) {
  const auto spoil_if = [&](const Bits& condition, std::string_view what) {
    machine.spoil_if(condition, fmt::format("{}: in C, {} is undefined", quote(text), what));
  };
  const bool shifts = op == "<<" || op == ">>";
  const IntegerType type =
      shifts ? promoted(left.type, cpp) : common_type(left.type, right.type, cpp);
  const auto [width, is_signed] = type;
  const Bits a = left.as(type).bits;
  const Bits b = right.as(shifts ? promoted(right.type, cpp) : type).bits;
  if (shifts) {
    spoil_if(~is_less(b, width), fmt::format("a shift by a count outside 0 to {}", width - 1));
    return {op == "<<" ? low(a << b, width) : shift_down(a, b, width, is_signed), type};
  }
  if (op == "&" || op == "|" || op == "^")
    return {op == "&" ? a & b : op == "|" ? a | b : a ^ b, type};
  if (op == "==" || op == "!=") return truth(op == "==" ? is_equal(a, b) : ~is_equal(a, b));
  if (op == "<" || op == ">=" || op == ">" || op == "<=") {
    const Bits below = op == "<" || op == ">=" ? is_below(a, b, width, is_signed)
                                               : is_below(b, a, width, is_signed);
    return truth(op.size() == 1 ? below : ~below);
  }
  const Op which = op == "+"   ? Op::add
                   : op == "-" ? Op::subtract
                   : op == "*" ? Op::multiply
                   : op == "/" ? Op::divide
                               : Op::remainder;
  if (is_signed) spoil_if(overflows(which, a, b, width, true), "signed overflow");
  if (op != "/" && op != "%") return {low(Bits::combine(which, a, b), width), type};
  spoil_if(is_zero(b), "division by 0");
  return {divided(which, a, b, width, is_signed), type};
}

}  // namespace bitoracle::program
