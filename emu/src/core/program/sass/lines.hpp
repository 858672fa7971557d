// The lines of a listing, without what each tool prints round an instruction.
#pragma once

#include <functional>

#include "program/sass/listing.hpp"

namespace bitoracle::sass {

inline constexpr auto none = std::string_view::npos;

struct Line {
  std::size_t number;
  std::optional<std::uint64_t> address{};  // of its first instruction
  std::string text{};
};

// Those that are not empty, until `visit` gives false. Throws InputError.
void for_each_line(std::string_view text, const std::function<bool(const Line&)>& visit);

// Nothing unless it has an instruction's shape: an opcode in upper case, or one before a register.
// Its operands are still one text.
std::optional<Statement> statement_in(std::string_view text, bool has_address);

std::string_view take_label(std::string_view& text);  // empty if the text starts with none
std::optional<std::uint64_t> hex_number(std::string_view word);

}  // namespace bitoracle::sass
