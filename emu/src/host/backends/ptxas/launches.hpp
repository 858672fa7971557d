// The parameters of the kernels that ptx_module.hpp describes, for a model of the card.
#pragma once

#include "program/value.hpp"

namespace bitoracle {

// Just below a multiple of 4 GiB, so that addresses need their carries.
inline constexpr std::uint64_t simulated_address = 0x7f00'ffff'fff0;

inline std::vector<program::Bits> parameters_of_row(std::uint64_t output,
                                                    std::span<const program::Bits> cells) {
  std::vector<program::Bits> words{output & ones(32), output >> 32};
  for (const program::Bits& cell : cells) words.insert(words.end(), {low(cell, 32), cell >> 32});
  return words;
}

inline std::vector<program::Bits> parameters_of_batch(std::uint64_t inputs, std::uint64_t outputs,
                                                      std::size_t rows) {
  return {inputs & ones(32), inputs >> 32, outputs & ones(32), outputs >> 32, rows};
}

}  // namespace bitoracle
