// Small text helpers. They know ASCII only, whatever the locale.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bitoracle {

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

inline std::string to_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
  return upper;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr bool is_word(std::string_view text, std::string_view word) {
  const auto is_alike = [](char a, char b) { return a == b || to_lower(a) == to_lower(b); };
  return std::ranges::equal(text, word, is_alike);
}

// Removes a lower-case prefix, matched without regard to case.
constexpr bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (text.size() < prefix.size()) return false;
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    if (to_lower(text[i]) != prefix[i]) return false;
  }
  text.remove_prefix(prefix.size());
  return true;
}

inline void append(std::string& list, std::string_view separator, std::string_view item) {
  list.append(list.empty() ? "" : separator).append(item);
}

// A user's text for a message: quoted, short, and with no byte that a terminal would act on.
std::string quote(std::string_view text, std::size_t longest = 40);

// With a blank for each byte that would end a line or a file of text.
std::string on_one_line(std::string_view text);

// As one word of a command.
std::string for_a_shell(std::string_view word);

// "a, b or c"
std::string list_choices(std::span<const std::string_view> choices);

// 1234567 as "1,234,567".
std::string grouped(std::uint64_t number);

// How many single-letter edits turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

}  // namespace bitoracle
