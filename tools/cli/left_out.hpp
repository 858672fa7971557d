// Telling a user what a small --count costs.
#pragma once

#include <bitoracle/instruction.hpp>

namespace bitoracle::cli {

// On standard error. Says nothing if the samples have all essential cases.
void warn_of_left_out(std::span<const Instruction* const> forms, std::uint64_t seed,
                      std::uint64_t count);

}  // namespace bitoracle::cli
