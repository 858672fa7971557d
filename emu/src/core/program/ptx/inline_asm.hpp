// asm("..." : outputs : inputs), as CUDA source has it.
#pragma once

#include <memory>

#include "program/machine.hpp"
#include "spelling/expression.hpp"

namespace bitoracle::program {

struct AsmOperand {
  std::string_view text;
  unsigned width = 0;
  bool is_read = false;
  bool is_written = false;
  bool is_constant = false;
  std::string name{};  // if it is a variable alone
  std::optional<spelling::Expression> value{};
};

struct InlineAsm {
  std::string code;
  std::vector<AsmOperand> operands;
};

bool is_inline_asm(std::string_view statement);
std::shared_ptr<const InlineAsm> parse_inline_asm(std::string_view statement);

// Replaces the values of the outputs, and gives the index of the one that is written last.
std::size_t run_inline_asm(Machine& machine, const InlineAsm& assembly, std::vector<Value>& values,
                           bool wants_variable);

}  // namespace bitoracle::program
