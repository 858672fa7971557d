#include "solve/lop3.hpp"

#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "spelling/constant.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

struct Formula {
  std::string text;
  char top = ' ';  // its outermost binary operator, if any

  std::string under(char op) const { return top == ' ' || top == op ? text : "(" + text + ")"; }
};

// Among formulas of as many operators, the shorter text reads better, and then a, b, c in order.
bool reads_better(const Formula& one, const Formula& other) {
  const auto key = [](std::string text) {
    const std::size_t length = text.size();
    std::erase_if(text, [](char c) { return c < 'a' || c > 'c'; });
    return std::pair(length, text);
  };
  return key(one.text) < key(other.text);
}

// Grows formulas one operator at a time. The parts of a shortest formula are shortest themselves.
std::array<Formula, 256> find_shortest_formulas() {
  std::array<Formula, 256> best;
  std::vector<std::vector<unsigned>> by_size{{0xf0, 0xcc, 0xaa, 0}};
  best[0xf0].text = "a";
  best[0xcc].text = "b";
  best[0xaa].text = "c";
  best[0].text = "0";
  while (!by_size.back().empty()) {
    std::vector<unsigned> found;
    const auto is_open = [&](unsigned table) {
      return best.at(table).text.empty() || std::ranges::count(found, table) != 0;
    };
    const auto offer = [&](unsigned table, const Formula& formula) {
      const bool is_new = best.at(table).text.empty();
      if (is_new) found.push_back(table);
      if (is_new || reads_better(formula, best.at(table))) best.at(table) = formula;
    };
    const auto combine = [&](unsigned x, unsigned y) {
      for (const auto& [op, table] : {std::pair('&', x & y), {'|', x | y}, {'^', x ^ y}}) {
        if (is_open(table))
          offer(table, {best.at(x).under(op) + ' ' + op + ' ' + best.at(y).under(op), op});
      }
    };
    for (std::size_t left = 0; left < by_size.size(); ++left) {
      for (const unsigned x : by_size[left]) {
        for (const unsigned y : by_size[by_size.size() - 1 - left]) combine(x, y);
      }
    }
    for (const unsigned x : by_size.back()) {
      if (is_open(x ^ 0xff)) offer(x ^ 0xff, {"~" + best.at(x).under('~')});
    }
    by_size.push_back(found);
  }
  return best;
}

std::array<std::string, 256> find_choices() {
  std::array<std::string, 256> choices;
  std::string names = "abc";
  do {
    for (const auto& [if_set, if_clear] : {std::pair("", ""), {"~", ""}, {"", "~"}, {"~", "~"}}) {
      const std::string text =
          fmt::format("{} ? {}{} : {}{}", names[0], if_set, names[1], if_clear, names[2]);
      if (std::string& first = choices[table_of_expression(text)]; first.empty()) first = text;
    }
  } while (std::ranges::next_permutation(names).found);
  return choices;
}

}  // namespace

std::uint8_t table_of_expression(std::string_view expression) {
  // In a textbook + is or, and in one-bit arithmetic it is xor. Neither is guessed.
  if (const std::size_t at = expression.find_first_of("+-*/%<>"); at != std::string_view::npos) {
    throw InputError(fmt::format("{} is not a logic operator; use ~ & | ^ and ?:",
                                 quote(expression.substr(at, 1))));
  }
  unsigned table = 0;
  for (unsigned row = 0; row < 8; ++row) {
    const auto input = [&](std::string_view name) -> spelling::Integers {
      const std::size_t weight = std::string_view("cba").find(to_lower(name));
      if (name.size() != 1 || weight == std::string_view::npos)
        throw InputError(fmt::format("unknown name {}: the inputs are a, b and c", quote(name)));
      return {{(row >> weight) & 1, {1, false}}};
    };
    if (spelling::evaluate_expression(expression, spelling::Dialect::logic, input).bits != 0)
      table |= 1U << row;
  }
  return static_cast<std::uint8_t>(table);
}

std::string expression_as_choice(std::uint8_t table) {
  static const auto choices = find_choices();
  return choices[table];
}

std::string shortest_expression(std::uint8_t table) {
  static const auto formulas = find_shortest_formulas();
  return formulas[table].text;
}

}  // namespace bitoracle
