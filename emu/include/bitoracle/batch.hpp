// Evaluating many cases at once, on SIMD lanes.
#pragma once

#include <bitoracle/instruction.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <vector>

namespace bitoracle {

template <class R>
concept UnsignedArray =
    std::ranges::contiguous_range<R> && std::unsigned_integral<std::ranges::range_value_t<R>>;

// A view of `size` elements of 1, 2, 4 or 8 bytes, at any alignment; or one value for all cases.
struct InputColumn {
  InputColumn(std::uint64_t value = 0) : constant(value) {}
  InputColumn(const void* first, std::size_t count, std::size_t bytes_each)
      : data(first), size(count), element_bytes(bytes_each), is_constant(false) {}
  template <UnsignedArray R>
  InputColumn(const R& array)
      : InputColumn(std::ranges::data(array), std::ranges::size(array),
                    sizeof(std::ranges::range_value_t<R>)) {}

  const void* data = nullptr;
  std::size_t size = 0;
  std::size_t element_bytes = 0;
  bool is_constant = true;
  std::uint64_t constant = 0;
  bool is_signed = false;  // a negative element then stands for its two's complement in the slot
};

// Where an output goes. The default says that it is not wanted.
struct OutputColumn {
  OutputColumn() = default;
  OutputColumn(void* first, std::size_t count, std::size_t bytes_each)
      : data(first), size(count), element_bytes(bytes_each), is_wanted(true) {}
  template <UnsignedArray R>
  requires std::ranges::borrowed_range<R>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): a column is no UnsignedArray
  OutputColumn(R&& array)
      : OutputColumn(std::ranges::data(array), std::ranges::size(array),
                     sizeof(std::ranges::range_value_t<R>)) {}

  void* data = nullptr;
  std::size_t size = 0;
  std::size_t element_bytes = 0;
  bool is_wanted = false;
};

using InputColumns = InputsOf<InputColumn>;
using OutputColumns = OutcomeOf<OutputColumn>;

// The instruction sets that batches can use on this machine, best first.
std::vector<std::string_view> batch_paths();

// All columns have one length; for a form that works across a warp, its lanes' rows make a case. An
// output may be the very same array as an input. Where registers are wider, a value column may be
// as narrow as the operating size, and then gets that part of the register. Anything else that does
// not fit throws InputError before any output is written. `path` indexes batch_paths().
void evaluate_batch(const Instruction& instruction, const InputColumns& inputs,
                    const OutputColumns& outputs, Behaviours chip = {}, std::size_t path = 0);

// For each output, a bit for each slot that it may depend on. A caller need not store an output
// that only its constants reach.
OutcomeOf<unsigned> slots_reaching(const Instruction& instruction, Behaviours chip = {});

}  // namespace bitoracle
