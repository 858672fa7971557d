#include "text/number.hpp"

#include <bitoracle/detail/bits.hpp>
#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include <charconv>
#include <vector>

#include "text/text.hpp"

namespace bitoracle {
namespace {

bool is_integer_suffix(std::string_view rest) {
  const bool unsigned_first = remove_prefix(rest, "u");
  if (remove_prefix(rest, "l")) remove_prefix(rest, "l");
  if (!unsigned_first) remove_prefix(rest, "u");
  return rest.empty();
}

int remove_base_prefix(std::string_view& digits) {
  if (remove_prefix(digits, "0x")) return 16;
  if (remove_prefix(digits, "0b")) return 2;
  return digits.starts_with('0') ? 8 : 10;
}

bool has_only(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

// WinDbg puts one between the halves of a 64-bit register.
std::string without_backticks(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '`');
  return digits;
}

std::string_view advice_for(std::string_view text) {
  if (has_only(text, "-0123456789") && !has_only(text, "-01234567"))
    return ": a leading 0 means octal";
  if (has_only(text, "0123456789abcdefABCDEF")) return ": hex needs 0x in front";
  if (has_only(text, "0123456789abcdefABCDEFx`") && text.find('`') != std::string_view::npos)
    return ": hex needs 0x in front, and no backtick";
  return "";
}

bool has_register_length(std::string_view digits) {
  return digits.size() == 8 || digits.size() == 16;
}

bool has_halves(std::string_view text) { return text.size() == 17 && text[8] == '`'; }

bool is_shown_register(std::string_view text) {
  constexpr std::string_view decimal = "0123456789";
  if (has_halves(text))
    return has_only(text.substr(0, 8), decimal) && has_only(text.substr(9), decimal);
  return has_register_length(text) && text[1] <= '9' && has_only(text, decimal);
}

// For digits whose base is in doubt. Only a single one has the same value in all.
Number parse_in_any_base(std::string_view text) {
  const bool negative = text.starts_with('-');
  std::string digits = without_backticks(text.substr(negative || text.starts_with('+') ? 1 : 0));
  const bool may_be_octal = digits.starts_with('0') && has_only(digits, "01234567");
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
  if (digits.size() == 1) return {text, static_cast<std::uint64_t>(digits[0] - '0'), negative};
  if (digits.size() > 22) return {text, 0, negative, true};  // too large even as octal

  const std::string_view minus = negative ? "-" : "";
  const std::string_view sign = !negative && has_register_length(digits) ? "+" : minus;
  std::vector<std::string> readings{fmt::format("{}0x{} for hex", minus, digits),
                                    fmt::format("{}{} for decimal", sign, digits)};
  if (may_be_octal)
    readings.push_back(
        fmt::format("{}{:#x} for octal", minus, parse_number("0" + digits).magnitude));
  throw InputError(
      fmt::format("{} is ambiguous: write {}", quote(text),
                  list_choices(std::vector<std::string_view>(readings.begin(), readings.end()))));
}

}  // namespace

Number parse_number(std::string_view text) {
  Number number{text};
  std::string_view digits = text;
  number.negative = remove_prefix(digits, "-");
  if (!number.negative) remove_prefix(digits, "+");
  const int base = remove_base_prefix(digits);
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number.magnitude, base);
  if (error == std::errc::invalid_argument || (stop != end && !is_integer_suffix({stop, end}))) {
    throw InputError(fmt::format("{} is not a number{}", quote(text), advice_for(text)));
  }
  number.above_64_bits = error == std::errc::result_out_of_range;
  return number;
}

Number parse_register_value(std::string_view text) {
  return is_shown_register(text) ? parse_in_any_base(text) : parse_number(text);
}

Number parse_case_value(std::string_view text) {
  return text.starts_with('0') || text.size() == 17 ? parse_register_value(text)
                                                    : parse_number(text);
}

Number parse_without_octal(std::string_view text) {
  if (const Number hex = leading_hex(text); !text.empty() && hex.text.size() == text.size())
    return hex;
  const std::string_view digits =
      text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  const bool is_padded = digits.starts_with('0') && has_only(digits, "0123456789");
  return is_padded ? parse_in_any_base(text) : parse_register_value(text);
}

void Number::throw_misfit(std::string_view text, unsigned width, std::string_view what) {
  throw InputError(fmt::format("{} does not fit the {} bits of {}", quote(text), width, what));
}

}  // namespace bitoracle
