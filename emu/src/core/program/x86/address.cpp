#include <fmt/core.h>

#include <bit>

#include "program/x86/cpu.hpp"
#include "spelling/x86_state.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

class X86Address {
 public:
  X86Address(X86Cpu& cpu, std::string_view text, bool is_att)
      : cpu_(cpu), text_(text), is_att_(is_att) {}

  // displacement(base, index, scale)
  Bits read_att() {
    const std::size_t open = text_.find('(');
    if (open == std::string_view::npos || !text_.ends_with(')')) refuse();
    if (open > 0) sum_ = number(trim(text_.substr(0, open)));
    std::array<std::string_view, 3> parts{};
    std::string_view rest = trim(text_.substr(open + 1, text_.size() - open - 2));
    for (std::string_view& part : parts) {
      part = take_word(rest);
      take_mark(rest, ",");
    }
    if (!rest.empty()) refuse();
    if (!parts[0].empty()) add_register(parts[0], 1);
    if (!parts[1].empty()) add_register(parts[1], parts[2].empty() ? 1 : number(parts[2]));
    return low(sum_, width_);
  }

  // A sum in any order. gcc puts the displacement before the bracket.
  Bits read_intel() {
    std::string_view rest = text_;
    if (std::string_view ahead = rest; !take_word(ahead).empty() && take_mark(ahead, "ptr"))
      rest = ahead;
    take_mark(rest, "ds:");
    if (!rest.ends_with(']')) refuse();
    for (bool may_start = true; !rest.empty(); may_start = take_mark(rest, "]")) {
      may_start = take_mark(rest, "[") || may_start;
      may_start = take_mark(rest, "+") || may_start;
      const bool subtracts = take_mark(rest, "-");
      if (!may_start && !subtracts) refuse();
      std::string_view first = take_word(rest);
      std::string_view second = take_mark(rest, "*") ? take_word(rest) : "1";
      if (is_name(second)) std::swap(first, second);
      if (!is_name(first)) {
        sum_ = sum_ + number((subtracts ? "-" : "") + std::string(first)) * number(second);
      } else if (subtracts) {
        refuse();
      } else {
        add_register(first, number(second));
      }
    }
    return low(sum_, width_);
  }

 private:
  [[noreturn]] void refuse() const {
    throw InputError(fmt::format(
        "the address {} is not modelled: it must be a base, a scaled index and a number of 32 bits",
        quote(text_)));
  }

  // A displacement has 32 bits, and a sign.
  std::uint64_t number(std::string_view text) const {
    if (text.empty() || is_name(text)) refuse();
    const std::uint64_t bits = read_x86_constant(text, 64, "an address", is_att_);
    if (bits + 0x80000000 > ones(32)) refuse();
    return bits;
  }

  void add_register(std::string_view name, std::uint64_t scale) {
    if (is_att_ && !remove_prefix(name, "%")) refuse();
    if (name == "riz" || name == "eiz") return;  // a disassembler's word for no index
    const auto part = x86::find_register(name);
    if (!part || part->width < 32 || !std::has_single_bit(scale) || scale > 8 || ++registers_ > 2 ||
        (registers_ == 2 && part->width != width_))
      refuse();
    width_ = part->width;
    // Compilers give lea 64-bit registers where only the low halves count.
    cpu_.read({part->index, 32});
    sum_ = sum_ + (cpu_.peek(*part) << static_cast<unsigned>(std::countr_zero(scale)));
  }

  X86Cpu& cpu_;
  std::string_view text_;
  bool is_att_;
  Bits sum_;
  unsigned width_ = 64;
  unsigned registers_ = 0;
};

}  // namespace

Bits x86_address(X86Cpu& cpu, std::string_view operand, bool is_att) {
  X86Address address(cpu, operand, is_att);
  return is_att ? address.read_att() : address.read_intel();
}

}  // namespace bitoracle::program
