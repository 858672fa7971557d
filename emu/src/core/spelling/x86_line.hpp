// One x86 instruction, in Intel or AT&T syntax, before anything has a value.
#pragma once

#include <bitoracle/case_line.hpp>

#include "spelling/readers.hpp"
#include "x86/registers.hpp"

namespace bitoracle::spelling {

struct X86Operand {
  enum class Kind { reg, immediate, memory } kind;
  std::string_view text;
  unsigned width = 0;  // 0 where the operand does not say
  x86::Register reg{};
};

inline bool is_att_syntax(std::string_view operands) {
  return operands.find_first_of("%$") != std::string_view::npos;
}

// In Intel's order. These throw InputError.
std::vector<X86Operand> read_x86_operands(std::string_view text);
std::uint64_t read_x86_immediate(const X86Operand& operand, unsigned width);

unsigned width_of_x86_suffix(char letter);  // 0 if it is none

struct X86Line {
  CaseLine line;  // its form and encoding
  std::vector<X86Operand> operands;
};

// An instruction of the table.
X86Line read_x86_line(std::string_view text, X86Prefixes prefixes);

}  // namespace bitoracle::spelling
