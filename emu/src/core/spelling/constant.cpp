#include "spelling/constant.hpp"

#include <bitoracle/detail/errors.hpp>
#include <bitoracle/ptx/family.hpp>

#include <fmt/core.h>

#include "text/text.hpp"

namespace bitoracle::spelling {
namespace {

void add_possible(Integers& values, Integer value) {
  constexpr std::size_t most_values = 32;
  if (std::ranges::find(values, value) != values.end()) return;
  if (values.size() == most_values) throw InputError("the expression can have too many values");
  values.push_back(value);
}

template <class Apply>
Integers for_each_possible(const Integers& operands, Apply apply) {
  Integers results;
  for (const Integer operand : operands) add_possible(results, apply(operand));
  return results;
}

template <class Apply>
void add_for_each_pair(Integers& results, const Integers& lefts, const Integers& rights,
                       Apply apply) {
  for (const Integer left : lefts) {
    for (const Integer right : rights) add_possible(results, apply(left, right));
  }
}

Integers values_of(const Expression& node, Dialect dialect, const NameLookup& names) {
  using enum Expression::Kind;
  const auto operand = [&](std::size_t at) { return values_of(node.operands[at], dialect, names); };
  if (node.kind == literal) return {{node.bits, *node.type}};
  if (node.kind == call)
    throw InputError(fmt::format("a constant expression cannot call {}", quote(node.word)));
  if (node.kind == name) {
    if (names) return names(node.word);
    if (node.word == "WARP_SZ") return {{ptx::warp_size, {64, true}}};
    throw InputError(fmt::format("expected a number, found {}", quote(node.word)));
  }
  Integers first = operand(0);
  if (node.kind == unary || node.kind == cast) {
    return for_each_possible(first, [&](Integer one) {
      if (node.kind == unary) return apply_unary(node.word[0], one, dialect);
      return convert(node.type->width == 1 ? one.bits != 0 : one.bits, *node.type);
    });
  }
  if (node.kind == choice) {
    const Integers if_true = operand(1);
    const Integers if_false = operand(2);
    Integers results;
    for (const Integer condition : first) {
      add_for_each_pair(results, if_true, if_false, [&](Integer yes, Integer no) {
        return apply_choice(condition, yes, no, dialect);
      });
    }
    return results;
  }
  for (std::size_t at = 0; at < node.operators.size(); ++at) {
    Integers results;
    add_for_each_pair(results, first, operand(at + 1), [&](Integer a, Integer b) {
      return apply_binary(node.operators[at], a, b, dialect);
    });
    first = std::move(results);
  }
  return first;
}

}  // namespace

Integers possible_values(std::string_view text, Dialect dialect, const NameLookup& names) {
  return values_of(parse_expression(text, dialect), dialect, names);
}

Integer evaluate_expression(std::string_view text, Dialect dialect, const NameLookup& names) {
  return possible_values(text, dialect, names).front();
}

}  // namespace bitoracle::spelling
