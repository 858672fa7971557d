// The words and marks of a case line, up to its comment.
#pragma once

#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include <array>

#include "text/number.hpp"
#include "text/text.hpp"

namespace bitoracle {

class CaseScanner {
 public:
  explicit CaseScanner(std::string_view text) : end_(text.data() + text.size()) {
    go_to(text.data());
  }

  bool at_end() const { return next_ == '#'; }
  bool at(char mark) const { return next_ == mark; }
  bool at_arrow() const { return next_ == '-' && at_ + 1 != end_ && at_[1] == '>'; }

  bool take(char mark) {
    if (!at(mark)) return false;
    go_to(at_ + 1);
    return true;
  }

  bool take_arrow() {
    if (!at_arrow()) return false;
    go_to(at_ + 2);
    return true;
  }

  // A line end closes a comment, so that no text after it is lost.
  void skip_comments() {
    while (at_ != end_ && at('#'))
      go_to(std::find_if(at_, end_, [](char c) { return c == '\n' || c == '\r'; }));
  }

  std::string_view word(std::string_view expected) {
    const char* const first = at_;
    const char* stop = first;
    while (!ends_word(stop)) ++stop;
    if (stop != first && stop != end_ && *stop == '>' && stop[-1] == '-') --stop;
    if (stop == first) fail(expected);
    go_to(stop);
    return {first, stop};
  }

  // False unless that whole word is next.
  bool take_word(std::string_view word) {
    if (!rest().starts_with(word) || !ends_word(at_ + word.size())) return false;
    go_to(at_ + word.size());
    return true;
  }

  // Takes "name =" and gives the name; gives nothing if that is not next.
  std::string_view take_key() {
    if (to_lower(next_) < 'a' || to_lower(next_) > 'z') return {};
    const char* const first = at_;
    const std::string_view key = word("a name");
    if (take('=')) return key;
    go_to(first);
    return {};
  }

  [[gnu::flatten]] std::uint64_t number(unsigned width, std::string_view what) {
    // Hex needs no search for the word's end, and it is most of a large file.
    const Number hex = leading_hex(rest());
    if (hex.text.empty() || !ends_word(at_ + hex.text.size())) return other_number(width, what);
    go_to(at_ + hex.text.size());
    return hex.bits(width, what);
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(fmt::format("expected {}, found {}", expected,
                                 at_end() ? "the end of the line" : quote(trim(rest()))));
  }

 private:
  static constexpr auto word_ends = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\n\v\f\r,;=/{}#>"))
      table[static_cast<unsigned char>(c)] = true;
    return table;
  }();

  [[gnu::noinline]] std::uint64_t other_number(unsigned width, std::string_view what) {
    return parse_case_value(word("a number")).bits(width, what);
  }

  bool ends_word(const char* place) const {
    return place == end_ || word_ends[static_cast<unsigned char>(*place)];
  }

  std::string_view rest() const { return {at_, end_}; }

  [[gnu::always_inline]] void go_to(const char* place) {
    while (place != end_ && *place <= ' ' && is_blank(*place)) ++place;
    at_ = place;
    next_ = place == end_ ? '#' : *place;
  }

  const char* end_;
  const char* at_;
  char next_;  // the end reads as a comment
};

}  // namespace bitoracle
