// The values that a line gives to x86 registers and memory.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "spelling/statement.hpp"
#include "x86/registers.hpp"

namespace bitoracle::spelling {

// Only AT&T source is sure of it: NASM reads 010 as ten, and a debugger means sixteen.
enum class LeadingZero { octal, ambiguous };

// A number as in C, or as in Intel's manuals: 0FFh. Throws InputError unless it fits.
std::uint64_t read_x86_number(std::string_view text, unsigned width, std::string_view what,
                              LeadingZero zero = LeadingZero::ambiguous);

// The same within an instruction, where compilers write decimals of every length.
std::uint64_t read_x86_constant(std::string_view text, unsigned width, std::string_view what,
                                bool is_att);

class X86State {
 public:
  // Throws InputError for an unknown name, and for two values that disagree on a bit.
  explicit X86State(const Statement& statement);

  // The whole register. Throws InputError unless each bit of the part that is read has a value.
  std::uint64_t read(x86::Register part, std::string_view written) const;
  std::uint64_t old_content(x86::Register part) const { return registers_.at(part.index).value; }
  std::string_view text_given_for(x86::Register part) const {
    return registers_.at(part.index).text;
  }
  std::uint64_t flags() const { return flags_.value; }
  // The text after mem=, or after such as mem+4= for a word that many bytes further on.
  std::optional<std::string_view> memory_at(std::int64_t offset) const;

 private:
  struct Bits {
    std::uint64_t value = 0;
    std::uint64_t given = 0;
    std::string_view text;
  };

  static void assign(Bits& bits, const NamedValue& named, unsigned width, unsigned low_bit);

  std::array<Bits, 16> registers_{};
  Bits flags_;
  std::map<std::int64_t, std::string_view> memory_;
};

}  // namespace bitoracle::spelling
