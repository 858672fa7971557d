// Integers as C and PTX write them.
#pragma once

#include <bitoracle/detail/bits.hpp>

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace bitoracle {

struct Number {
  std::string_view text;
  std::uint64_t magnitude = 0;
  bool negative = false;
  bool above_64_bits = false;

  // The two's complement pattern. Throws InputError, naming `what`, unless the number fits the
  // width as a signed or an unsigned integer.
  std::uint64_t bits(unsigned width, std::string_view what) const {
    if (above_64_bits || magnitude > (negative ? ones(width - 1) + 1 : ones(width)))
      throw_misfit(text, width, what);
    return (negative ? 0 - magnitude : magnitude) & ones(width);
  }

 private:
  [[noreturn]] static void throw_misfit(std::string_view text, unsigned width,
                                        std::string_view what);
};

// The 0x and hex digits that the text starts with. Without any, the number's text is empty.
[[gnu::flatten]] inline Number leading_hex(std::string_view text) {
  if (!text.starts_with("0x")) return {};
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data() + 2, text.data() + text.size(), value, 16);
  return error == std::errc() ? Number{{text.data(), stop}, value} : Number{};
}

// Throws InputError for anything but a whole number.
Number parse_number(std::string_view text);

// As JSON writes one, whatever the locale. Not every C++ library has from_chars for these.
std::optional<double> parse_real(std::string_view text);

// A debugger shows a register as 8 or 16 hex digits without 0x, and C would read those as decimal
// or octal. These are parse_number, but refuse such a number unless all readings agree.
Number parse_register_value(std::string_view text);
// Only with a leading 0, since programs write decimals of every length into case lines.
Number parse_case_value(std::string_view text);
// Also refuses a shorter number whose leading 0 makes a difference.
Number parse_without_octal(std::string_view text);

}  // namespace bitoracle
