// Cutting a pasted line into its parts, whatever the language.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "text/text.hpp"

namespace bitoracle::spelling {

// Bounds the search for the end of a type's name.
inline constexpr std::size_t longest_type = 32;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_hex_digit(char c) {
  return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f');
}
constexpr bool is_name_part(char c) {
  return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_' || c == '$' ||
         c == '%' || c == '.';
}
constexpr std::string_view without_percent(std::string_view name) {
  return name.substr(name.starts_with('%') ? 1 : 0);
}
constexpr bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_name_part);
}

// These remove what they find, and the blanks after it.
std::string_view take_word(std::string_view& text);
bool take_mark(std::string_view& text, std::string_view mark);

// Whether any word of the text passes the test, whatever marks stand between the words.
template <class Test>
bool any_word(std::string_view text, Test test) {
  while (!text.empty()) {
    text = {std::ranges::find_if(text, is_name_part), text.end()};
    if (test(take_word(text))) return true;
  }
  return false;
}

inline bool lists(std::string_view words, std::string_view word) {
  if (word.empty()) return false;
  for (std::size_t at = words.find(word); at != std::string_view::npos;
       at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_name_part(words[at - 1])) &&
        (end == words.size() || !is_name_part(words[end])))
      return std::ranges::all_of(word, is_name_part);
  }
  return false;
}

// Where the name of the first NAME=VALUE starts. A comparison in an expression is not one.
std::size_t find_assignment(std::string_view text);

// Without the address, symbol and bytes that objdump and gdb put first, or a label.
std::string_view without_location(std::string_view line);

// Splits at the commas outside brackets.
std::vector<std::string_view> split_operands(std::string_view text);

struct NamedValue {
  std::string_view name;  // without a leading %
  std::string_view text;
};

struct Statement {
  std::string_view instruction;
  std::vector<NamedValue> values;
  std::string_view claim;  // from the arrow on

  std::optional<std::string_view> value_of(std::string_view name) const;
  std::string_view required_value_of(std::string_view name) const;
};

enum class Semicolon { ends_statement, starts_comment };

// Values stand before the comment or, if none do, at its end: a pasted line may bring a comment.
// A line end closes the comment, and only values may follow it.
Statement split_statement(std::string_view line, Semicolon semicolon);

[[noreturn]] void throw_text_after_instruction(std::string_view found);
[[noreturn]] void throw_no_value(std::string_view read, std::string_view name_to_give);

}  // namespace bitoracle::spelling
