// The table, instantiated on SIMD lanes.
#pragma once

#include <bitoracle/cases.hpp>
#include <bitoracle/graph.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace bitoracle {

// Kernels work on whole vectors, so columns need room for a multiple of this many rows.
inline constexpr std::size_t kernel_row_multiple = 32;

struct KernelInput {
  const std::byte* first;
  std::size_t offset_mask;  // 0 for a constant, whose one vector is read again and again
};

// A null output is not wanted.
using Kernel = void (*)(const InputsOf<KernelInput>& in, const OutcomeOf<std::byte*>& out,
                        std::size_t rows, Behaviours chip);

// The wrong bits of all rows together, and how many bits were compared.
struct Difference {
  std::uint64_t wrong = 0;
  std::uint64_t bits_compared = 0;
};

// The model and the comparison in one pass, on 64-bit columns.
using ComparingKernel = Difference (*)(const InputsOf<KernelInput>& in, const std::uint64_t* value,
                                       const std::uint64_t* flags, std::size_t rows,
                                       Behaviours chip);

// Null where a form has no such kernel.
struct RowKernels {
  Kernel on_32_bits;  // of a wider register, this gives the low half
  Kernel on_64_bits;
  ComparingKernel comparing;
};

// Each node has a column of `column_bytes`, a multiple of 64. This fills all but the leaves'.
using GraphKernel = void (*)(const Graph::Node* nodes, std::size_t count, std::byte* columns,
                             std::size_t column_bytes);

struct BatchPath {
  std::string_view name;
  const RowKernels* kernels;  // one for each row of the table
  // Compares the bits that are both `defined` and `among`.
  Difference (*compare)(const std::uint64_t* actual, const std::uint64_t* expected,
                        const std::uint64_t* defined, std::uint64_t among, std::size_t rows);
  // From a column's first row on. A signed element is extended, and then cut to the mask.
  void (*convert)(const InputColumn& from, std::uint64_t mask, const OutputColumn& to);
  // All bits that some element needs. A negative one needs those of twice its complement.
  std::uint64_t (*needed_bits)(const InputColumn& column);
  GraphKernel graph_on_32_bits;
  GraphKernel graph_on_64_bits;
};

const BatchPath& portable_path();
const BatchPath& avx2_path();
const BatchPath& avx512_path();
const BatchPath& best_path();

// One case that fits, of a form of the table with 64-bit registers and one lane.
Outcome evaluate_by_kernel(const Instruction& instruction, const Inputs& inputs, Behaviours chip);

// Nothing if the form or the number of rows has no comparing
// kernel.
std::optional<Difference> compare_by_kernel(const Instruction& instruction, const CaseBatch& batch,
                                            std::span<const std::uint64_t> value,
                                            std::span<const std::uint64_t> flags, Behaviours chip);

}  // namespace bitoracle
