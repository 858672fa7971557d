// PTX kernels, written from a form's row.
#pragma once

#include <bitoracle/backend.hpp>

#include <string>
#include <vector>

namespace bitoracle {

// Every module has one entry, run(inputs, outputs, rows), with a thread for each row. Both buffers
// hold columns of `rows` 64-bit cells, one after the other. The inputs are the operands and then
// the variant; the outputs are the value and then the predicate.
// With parameters, a launch is one thread for one row: run(output, operand..., variant).
inline constexpr const char* ptx_entry = "run";

inline constexpr unsigned threads_per_block = 256;

// Compile time grows faster than a kernel's size.
inline constexpr std::size_t variants_per_module = 256;

// Later cards and drivers accept this target, and it has the thread scheduling of today's.
inline constexpr unsigned preferred_sm = 75;
inline constexpr unsigned lowest_ptx = 63;  // the first to know sm_75

// A literal operand is part of the code, so each combination of literals in a batch is a
// *variant*. A module runs the rows of its own variants, and leaves the other rows alone.
struct PtxPlan {
  std::vector<std::string> modules;
  std::vector<std::uint64_t> variant_of_row;  // empty when there are no literals

  std::size_t module_of_row(std::size_t row) const {
    return variant_of_row.empty() ? 0 : variant_of_row[row] / variants_per_module;
  }
};

constexpr bool has_literal_controls(Controls controls) {
  return controls == Controls::literals_optimised || controls == Controls::literals_unoptimised;
}

constexpr bool has_parameters(Controls controls) {
  return controls == Controls::parameters || controls == Controls::uniform;
}

bool has_literals(const Form& form, Controls controls);

PtxPlan plan_ptx(const Form& form, const CaseBatch& batch, Controls controls, unsigned sm);

}  // namespace bitoracle
