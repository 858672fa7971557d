// The general registers and the status flags, while x86 lines run.
#pragma once

#include "program/machine.hpp"
#include "spelling/x86_line.hpp"

namespace bitoracle::program {

class X86Cpu {
 public:
  explicit X86Cpu(Machine& on);

  Bits read(x86::Register part);
  // Without making it an input: that only happens if the result depends on it.
  Bits peek(x86::Register part) { return low(whole(part.index) >> part.low_bit, part.width); }
  void write(x86::Register part, const Bits& bits);
  void write_whole(x86::Register part, const Bits& bits);

  const Bits& flags();
  Bits flag(std::uint64_t which) { return ~is_zero(flags() & which); }
  void set_flags(std::uint64_t which, const Bits& bits);

  Machine& machine;
  std::optional<x86::Register> last_written;
  unsigned widest_write_of_rax = 0;
  std::vector<Bits> pushed;

 private:
  struct Register {
    std::optional<Bits> bits;
    std::optional<std::size_t> rest;  // the input for the bits that no setting names
    std::uint64_t settled = 0;        // by a setting or a write
  };

  const Bits& whole(unsigned index);

  std::array<Register, 16> registers_{};
  std::optional<Bits> flags_;
};

// mov, lea, logic, arithmetic, cmov, set and their kin. False for any other mnemonic.
bool run_x86_glue(X86Cpu& cpu, std::string_view text);

// What lea computes, in either syntax.
Bits x86_address(X86Cpu& cpu, std::string_view operand, bool is_att);

}  // namespace bitoracle::program
