#include "program/sass/operand.hpp"

#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include <charconv>

#include "spelling/statement.hpp"
#include "text/number.hpp"

namespace bitoracle::sass {
namespace {

using namespace spelling;

bool is_integer(std::string_view text) {
  take_mark(text, "-");
  return !text.empty() && is_digit(text[0]) && text.find('@') == std::string_view::npos &&
         (remove_prefix(text, "0x") || text.find_first_of(".e") == std::string_view::npos);
}

// "[R2.64+UR4+-0x10]", and nothing after it.
bool read_sum(std::string_view text, Argument& argument) {
  if (!take_mark(text, "[") || !text.ends_with(']')) return false;
  text.remove_suffix(1);
  while (!text.empty()) {
    const std::string_view term = trim(text.substr(0, text.find('+')));
    text.remove_prefix(std::min(text.find('+'), text.size() - 1) + 1);
    const std::string suffix = to_upper(term.substr(std::min(term.find('.'), term.size())));
    const auto slot = find_register(term.substr(0, term.find('.')));
    if (is_integer(term)) {
      argument.number += parse_number(term).bits(64, "the offset");
    } else if (slot && !is_predicate(*slot) && argument.bases.size() < 2 &&
               (suffix.empty() || suffix == ".64" || suffix == ".U32")) {
      if (*slot != zero_register) argument.bases.push_back({*slot, suffix == ".U32"});
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Slot> find_register(std::string_view name) {
  if (to_lower(name) == "srz") return zero_register;
  const bool is_uniform = remove_prefix(name, "u");
  const bool names_predicate = remove_prefix(name, "p");
  if (!names_predicate && !remove_prefix(name, "r")) return std::nullopt;
  if (name.size() == 1 && to_lower(name[0]) == (names_predicate ? 't' : 'z'))
    return names_predicate ? true_predicate : zero_register;
  unsigned number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (error != std::errc() || end != name.data() + name.size() ||
      number >= (names_predicate ? 7 : 255))
    return std::nullopt;
  return names_predicate ? predicate_slot(number, is_uniform) : register_slot(number, is_uniform);
}

std::string name_of_register(Slot slot) {
  if (slot >= register_slot(0))
    return fmt::format("{}R{}", is_uniform_register(slot) ? "U" : "",
                       (slot - register_slot(0)) / 2);
  const bool is_uniform = slot >= predicate_slot(0, true);
  return fmt::format("{}P{}", is_uniform ? "U" : "", slot - predicate_slot(0, is_uniform));
}

Argument parse_argument(std::string_view text) {
  using enum Argument::Kind;
  if (is_integer(text)) return {.kind = number, .text = std::string(text)};
  Argument argument;
  if (text.starts_with('-') || text.starts_with('~') || text.starts_with('!')) {
    argument.prefix = text[0];
    text = trim(text.substr(1));
  }
  argument.text = text;
  const std::size_t first_close = std::min(text.find(']'), text.size());
  if (remove_prefix(text, "c[")) {
    const std::string_view bank = text.substr(0, first_close - 2);
    text = trim(text.substr(std::min(bank.size() + 1, text.size())));
    if (is_integer(bank) && read_sum(text, argument)) {
      argument.kind = constant;
      argument.bank = static_cast<unsigned>(parse_number(bank).bits(8, "the bank"));
    }
  } else if (text.starts_with('[') || to_lower(text).starts_with("desc[")) {
    // A descriptor says how memory is cached, and nothing of where it is.
    if (read_sum(text.substr(text.rfind('[')), argument)) argument.kind = address;
  } else if (const auto slot = find_register(text.substr(0, text.find('.')))) {
    argument.kind = is_predicate(*slot) ? predicate : reg;
    argument.slot = *slot;
    for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.')) {
      text.remove_prefix(dot + 1);
      const std::string suffix = to_upper(text.substr(0, text.find('.')));
      if (suffix != "REUSE") append(argument.suffix, ".", suffix.empty() ? "?" : suffix);
    }
  }
  return argument;
}

}  // namespace bitoracle::sass
