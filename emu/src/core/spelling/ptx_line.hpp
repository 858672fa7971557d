// The parts of one PTX instruction: [@[!]guard] opcode operand, ...
#pragma once

#include "spelling/statement.hpp"

namespace bitoracle::spelling {

struct PtxLine {
  std::string_view guard;  // may be empty
  bool is_negated = false;
  std::string_view opcode;
  std::vector<std::string_view> operands;
};

// Throws InputError.
PtxLine split_ptx_line(std::string_view text);

}  // namespace bitoracle::spelling
