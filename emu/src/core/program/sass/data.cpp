#include "program/sass/data.hpp"

#include <fmt/core.h>

#include "program/memory.hpp"
#include "spelling/statement.hpp"
#include "text/number.hpp"

namespace bitoracle::sass {

using spelling::take_mark;

void Data::read_directive(std::string_view text) {
  const std::string_view directive = spelling::take_word(text);
  if (directive == ".section") {
    const std::string_view name = text.substr(0, text.find(','));
    // Bank 0 is filled by a launch.
    const bool is_bank = name.starts_with(constant_section) && !name.starts_with(".nv.constant0");
    current_ = is_bank || name == global_section ? name : "";
  }
  if (current_.empty()) return;
  std::vector<std::uint8_t>& bytes = sections_[current_];
  // What is past the limit is refused only if it is read.
  if (bytes.size() > program::max_object_bytes) return;
  if (directive == ".zero")
    bytes.resize(bytes.size() +
                 std::min(parse_number(text).magnitude, program::max_object_bytes + 1));
  const unsigned size = directive == ".byte"    ? 1
                        : directive == ".short" ? 2
                        : directive == ".word"  ? 4
                        : directive == ".dword" ? 8
                                                : 0;
  if (size == 0) return;
  for (const std::string_view item : spelling::split_operands(text)) {
    const bool is_number = spelling::is_digit(item[0]);
    if (!is_number && size == 8) pointers_.push_back({{current_, bytes.size()}, std::string(item)});
    const std::uint64_t number = is_number ? parse_number(item).bits(8 * size, "the data") : 0;
    for (unsigned at = 0; at < size; ++at)
      bytes.push_back(static_cast<std::uint8_t>(number >> (8 * at)));
  }
}

void Data::add_label(std::string_view name) {
  if (!current_.empty()) symbols_.emplace(name, Place{current_, sections_[current_].size()});
}

void Data::fill_in_addresses() {
  for (const auto& [pointer, expression] : pointers_) {
    const std::optional<Place> target = place_of(expression);
    if (!target || target->section != global_section) continue;
    for (unsigned at = 0; at < 8; ++at) {
      sections_[pointer.section][pointer.offset + at] =
          static_cast<std::uint8_t>((global_address + target->offset) >> (8 * at));
    }
  }
}

// "T", or "(T + 0x4)".
std::optional<Data::Place> Data::place_of(std::string_view expression) const {
  while (take_mark(expression, "(")) {
  }
  const auto symbol = symbols_.find(spelling::take_word(expression));
  if (symbol == symbols_.end()) return std::nullopt;
  Place place = symbol->second;
  if (take_mark(expression, "+ 0x"))
    place.offset += parse_number("0x" + std::string(spelling::take_word(expression))).magnitude;
  return expression.find_first_not_of(")] ") == std::string_view::npos ? std::optional(place)
                                                                       : std::nullopt;
}

std::string Data::resolved(std::string_view operand) const {
  std::string_view rest = operand;
  const std::string_view prefix =
      operand.substr(0, take_mark(rest, "-") || take_mark(rest, "~") ? 1 : 0);
  const bool is_high = take_mark(rest, "32@hi");
  const bool is_global = is_high || take_mark(rest, "32@lo");
  const bool is_read = !is_global && take_mark(rest, "c[");
  const std::string_view index = is_read ? rest.substr(0, rest.find('`')) : "";  // "R0+"
  rest.remove_prefix(index.size());
  const auto place = is_global || take_mark(rest, "`") ? place_of(rest) : std::nullopt;
  if (!place || is_global != (place->section == global_section) || (!is_read && !prefix.empty()))
    return std::string(operand);
  if (is_global)
    return fmt::format("{:#x}",
                       ((global_address + place->offset) >> (is_high ? 32 : 0)) & ones(32));
  if (!is_read) return fmt::format("{:#x}", place->offset);
  const std::string_view bank = std::string_view(place->section).substr(constant_section.size());
  return fmt::format("{}c[{}][{}{:#x}]", prefix, bank.substr(0, bank.find('.')), index,
                     place->offset);
}

const std::vector<std::uint8_t>* Data::section(std::string_view name) const {
  const auto found = sections_.find(name);
  return found == sections_.end() ? nullptr : &found->second;
}

}  // namespace bitoracle::sass
