#include "spelling/x86_state.hpp"

#include <bitoracle/detail/bits.hpp>
#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include "text/number.hpp"

namespace bitoracle::spelling {

std::uint64_t read_x86_number(std::string_view text, unsigned width, std::string_view what,
                              LeadingZero zero) {
  std::string_view digits = text;
  const bool negative = remove_prefix(digits, "-");
  const bool ends_in_h = digits.size() > 1 && to_lower(digits.back()) == 'h';
  if (ends_in_h) digits.remove_suffix(1);
  if (!ends_in_h || !is_digit(digits[0]) || !std::ranges::all_of(digits, is_hex_digit))
    return (zero == LeadingZero::octal ? parse_number(text) : parse_without_octal(text))
        .bits(width, what);
  const std::string as_in_c = fmt::format("{}0x{}", negative ? "-" : "", digits);
  Number number = parse_number(as_in_c);
  number.text = text;
  return number.bits(width, what);
}

std::uint64_t read_x86_constant(std::string_view text, unsigned width, std::string_view what,
                                bool is_att) {
  const bool is_doubtful = !is_att && (text.starts_with('0') || text.starts_with("-0"));
  return read_x86_number(text, width, what,
                         is_doubtful ? LeadingZero::ambiguous : LeadingZero::octal);
}

X86State::X86State(const Statement& statement) {
  for (const NamedValue& named : statement.values) {
    const std::string name = to_lower(named.name.substr(named.name.starts_with('$') ? 1 : 0));
    if (const auto part = x86::find_register(name)) {
      assign(registers_.at(part->index), named, part->width, part->low_bit);
    } else if (x86::names_the_flags(name)) {
      assign(flags_, named, 64, 0);
    } else if (name == "mem" || name.starts_with("mem+") || name.starts_with("mem-")) {
      const std::uint64_t offset =
          name == "mem" ? 0 : parse_without_octal(named.name.substr(3)).bits(64, "an offset");
      if (!memory_.emplace(static_cast<std::int64_t>(offset), named.text).second)
        throw InputError(fmt::format("{} is given twice", quote(named.name)));
    } else {
      throw InputError(fmt::format("unknown name {}: values are for registers, flags= and mem=",
                                   quote(named.name)));
    }
  }
}

std::optional<std::string_view> X86State::memory_at(std::int64_t offset) const {
  const auto found = memory_.find(offset);
  return found == memory_.end() ? std::nullopt : std::optional(found->second);
}

void X86State::assign(Bits& bits, const NamedValue& named, unsigned width, unsigned low_bit) {
  const std::uint64_t value = read_x86_number(named.text, width, named.name) << low_bit;
  const std::uint64_t mask = ones(width) << low_bit;
  if (((bits.value ^ value) & bits.given & mask) != 0) {
    throw InputError(fmt::format("{}={} contradicts an earlier value for the same register",
                                 named.name, named.text));
  }
  bits = {bits.value | value, bits.given | mask, named.text};
}

std::uint64_t X86State::read(x86::Register part, std::string_view written) const {
  const Bits& bits = registers_.at(part.index);
  // As on the chip, a value for the low half clears an upper half that has none.
  const std::uint64_t needed = ones(std::min(part.width, 32U)) << part.low_bit;
  if ((needed & ~bits.given) == 0) return bits.value;
  if (bits.given == 0) throw_no_value(written, part.whole_name());
  throw InputError(fmt::format("{} is read but only a part of it has a value; give it as {}=0x1234",
                               quote(written), part.whole_name()));
}

}  // namespace bitoracle::spelling
