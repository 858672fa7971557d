// Looking a name up where it may well be no form.
#pragma once

#include <bitoracle/instruction.hpp>

namespace bitoracle {

// Null unless it is the very name of a form of the table.
const Instruction* find_exact(std::string_view name);

// As find_instruction, but null for an unknown name.
const Instruction* try_find_instruction(std::string_view name);

// As find_instruction, where the last line's form, if any, is the likely one.
inline const Instruction& find_instruction_near(const Instruction* last, std::string_view name) {
  return last != nullptr && last->form().name == name ? *last : find_instruction(name);
}

}  // namespace bitoracle
