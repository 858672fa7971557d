// Looking a name up where it may well be no form.
#pragma once

#include <bitoracle/instruction.hpp>

namespace bitoracle {

// Null unless it is the very name of a form of the table.
const Instruction* find_exact(std::string_view name);

// As find_instruction, but null for an unknown name.
const Instruction* try_find_instruction(std::string_view name);

}  // namespace bitoracle
