// Feeds columns of any element size to a kernel, one block of rows at a time.
#include <bitoracle/batch.hpp>

#include <algorithm>
#include <array>
#include <cstring>

#include "batch/column_checks.hpp"
#include "program/c/calls.hpp"

namespace bitoracle {
namespace {

constexpr std::size_t block_rows = 256;
constexpr std::size_t output_count = 4;
static_assert(block_rows % kernel_row_multiple == 0 && block_rows % max_lanes == 0);

using RowBlock = std::array<std::uint64_t, block_rows>;
using OutputList = std::array<OutputColumn, output_count>;

const std::vector<BatchPath>& paths() {
  static const std::vector<BatchPath> usable = [] {
    std::vector<BatchPath> found;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
      found.push_back(avx512_path());
    if (__builtin_cpu_supports("avx2")) found.push_back(avx2_path());
#endif
    found.push_back(portable_path());
    return found;
  }();
  return usable;
}

std::byte* bytes_of(RowBlock& block) { return reinterpret_cast<std::byte*>(block.data()); }

std::byte* at_row(const OutputColumn& column, std::size_t row) {
  return static_cast<std::byte*>(column.data) + row * column.element_bytes;
}

// A form outside the table has no kernel, so its graph runs, on the same 64-bit columns.
void run_graph_of_call(const Graph& graph, const BatchPath& path, const InputsOf<KernelInput>& in,
                       const OutcomeOf<std::byte*>& out, std::size_t rows) {
  std::vector<RowBlock> nodes(graph.nodes.size());
  for (std::size_t first = 0; first < rows; first += block_rows) {
    const std::size_t bytes = 8 * std::min(block_rows, rows - first);
    for (std::size_t id = 0; id < nodes.size(); ++id) {
      const Graph::Node& node = graph.nodes[id];
      if (node.op == Op::input && in[node.value].offset_mask != 0) {
        std::memcpy(nodes[id].data(), in[node.value].first + 8 * first, bytes);
      } else if (node.is_leaf() && first == 0) {
        std::uint64_t constant = node.value;
        if (node.op == Op::input) std::memcpy(&constant, in[node.value].first, 8);
        nodes[id].fill(constant);
      }
    }
    path.graph_on_64_bits(graph.nodes.data(), nodes.size(),
                          reinterpret_cast<std::byte*>(nodes.data()), sizeof(RowBlock));
    const auto& [value, defined, flags, flags_defined] = graph.outcomes[0];
    for (const auto& [column, id] : {std::pair(out.value, value),
                                     {out.defined, defined},
                                     {out.flags, flags},
                                     {out.flags_defined, flags_defined}}) {
      if (column != nullptr) std::memcpy(column + 8 * first, nodes[id].data(), bytes);
    }
  }
}

// A kernel works on a column in place if its elements are lanes; any other passes through a block.
class BatchRunner {
 public:
  BatchRunner(const Instruction& instruction, const InputColumns& inputs, const OutputList& outputs,
              Behaviours chip, const BatchPath& path)
      : instruction_(instruction), inputs_(inputs), outputs_(outputs), chip_(chip), path_(path) {
    const RowKernels kernels =
        instruction.is_in_table() ? path.kernels[instruction.row()] : RowKernels{};
    const bool wants_whole_register =
        outputs[0].element_bytes == 8 || outputs[1].element_bytes == 8;
    const bool narrow =
        kernels.on_32_bits != nullptr && (kernels.on_64_bits == nullptr || !wants_whole_register);
    kernel_ = narrow ? kernels.on_32_bits : kernels.on_64_bits;
    lane_bytes_ = narrow ? 4 : 8;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      if (!inputs[slot].is_constant) continue;
      const std::uint64_t constant = inputs[slot].constant;
      std::fill_n(in_blocks_[slot].begin(), kernel_row_multiple,
                  narrow ? (constant << 32) | (constant & ones(32)) : constant);
    }
  }

  void run(std::size_t rows) {
    bool all_direct = std::ranges::all_of(outputs_, [&](const OutputColumn& column) {
      return !column.is_wanted || takes_lanes(column);
    });
    for (std::size_t slot = 0; slot < slot_count; ++slot)
      all_direct = all_direct && (inputs_[slot].is_constant || holds_lanes(slot));
    const std::size_t whole = rows - rows % kernel_row_multiple;
    const std::size_t step = all_direct ? whole : block_rows;
    for (std::size_t first = 0; first < whole; first += step)
      run_part(first, std::min(step, whole - first));
    if (whole < rows) run_part(whole, rows - whole);
  }

 private:
  bool holds_lanes(std::size_t slot) const {
    return inputs_[slot].element_bytes == lane_bytes_ &&
           (!inputs_[slot].is_signed || instruction_.form().slot_width(slot) >= 8 * lane_bytes_);
  }

  // An output may be an input too, and the lanes of a warp read each other's.
  bool takes_lanes(const OutputColumn& column) const {
    return column.element_bytes == lane_bytes_ && !instruction_.form().across_warp;
  }

  KernelInput input_for(std::size_t slot, std::size_t first, std::size_t count) {
    std::byte* const block = bytes_of(in_blocks_[slot]);
    if (inputs_[slot].is_constant) return {block, 0};
    const InputColumn part = part_of(inputs_[slot], first, count);
    if (count >= kernel_row_multiple && holds_lanes(slot))
      return {static_cast<const std::byte*>(part.data), ~std::size_t{0}};
    path_.convert(part, ones(instruction_.form().slot_width(slot)), {block, count, lane_bytes_});
    return {block, ~std::size_t{0}};
  }

  void run_part(std::size_t first, std::size_t count) {
    const bool is_tail = count < kernel_row_multiple;
    const auto is_direct = [&](const OutputColumn& column) {
      return !is_tail && takes_lanes(column);
    };
    InputsOf<KernelInput> in;
    for (std::size_t slot = 0; slot < slot_count; ++slot) in[slot] = input_for(slot, first, count);
    const auto out = [&](std::size_t i) -> std::byte* {
      if (!outputs_[i].is_wanted) return nullptr;
      return is_direct(outputs_[i]) ? at_row(outputs_[i], first) : bytes_of(out_blocks_[i]);
    };
    const OutcomeOf<std::byte*> to{out(0), out(1), out(2), out(3)};
    kernel_ != nullptr
        ? kernel_(in, to, count, chip_)
        : run_graph_of_call(program::graph_of_call(instruction_), path_, in, to, count);
    for (std::size_t i = 0; i < output_count; ++i) {
      if (!outputs_[i].is_wanted || is_direct(outputs_[i])) continue;
      path_.convert({out(i), count, lane_bytes_}, ones(64),
                    {at_row(outputs_[i], first), count, outputs_[i].element_bytes});
    }
  }

  alignas(64) std::array<RowBlock, slot_count> in_blocks_;
  alignas(64) std::array<RowBlock, output_count> out_blocks_;
  const Instruction& instruction_;
  const InputColumns& inputs_;
  const OutputList& outputs_;
  Behaviours chip_;
  const BatchPath& path_;
  Kernel kernel_;
  std::size_t lane_bytes_;
};

}  // namespace

const BatchPath& best_path() { return paths().front(); }

Outcome evaluate_by_kernel(const Instruction& instruction, const Inputs& inputs, Behaviours chip) {
  using Cells = std::array<std::uint64_t, kernel_row_multiple>;
  const auto bytes_in = [](Cells& cells) { return reinterpret_cast<std::byte*>(cells.data()); };
  InputsOf<Cells> cells;
  InputsOf<KernelInput> in;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    cells[slot].fill(inputs[slot]);
    in[slot] = {bytes_in(cells[slot]), 0};
  }
  std::array<Cells, output_count> out;
  best_path().kernels[instruction.row()].on_64_bits(
      in, {bytes_in(out[0]), bytes_in(out[1]), bytes_in(out[2]), bytes_in(out[3])}, 1, chip);
  return {out[0][0], out[1][0], out[2][0], out[3][0]};
}

std::vector<std::string_view> batch_paths() {
  std::vector<std::string_view> names;
  for (const BatchPath& path : paths()) names.push_back(path.name);
  return names;
}

void evaluate_batch(const Instruction& instruction, const InputColumns& inputs,
                    const OutputColumns& outputs, Behaviours chip, std::size_t path) {
  const OutputList listed{outputs.value, outputs.defined, outputs.flags, outputs.flags_defined};
  const std::size_t rows = require_outputs_fit(instruction.form(), listed);
  require_inputs_fit(instruction.form(), inputs, rows, paths().at(path));
  BatchRunner(instruction, inputs, listed, chip, paths()[path]).run(rows);
}

std::optional<Difference> compare_by_kernel(const Instruction& instruction, const CaseBatch& batch,
                                            std::span<const std::uint64_t> value,
                                            std::span<const std::uint64_t> flags, Behaviours chip) {
  const ComparingKernel kernel =
      instruction.is_in_table() ? best_path().kernels[instruction.row()].comparing : nullptr;
  if (kernel == nullptr || value.size() % kernel_row_multiple != 0) return std::nullopt;
  const InputColumns inputs = batch.columns();
  require_inputs_fit(instruction.form(), inputs, value.size(), best_path());
  static constexpr std::array<std::byte, 8 * kernel_row_multiple> absent{};
  InputsOf<KernelInput> in;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    in[slot] = inputs[slot].is_constant
                   ? KernelInput{absent.data(), 0}
                   : KernelInput{static_cast<const std::byte*>(inputs[slot].data), ~std::size_t{0}};
  }
  return kernel(in, value.data(), flags.data(), value.size(), chip);
}

OutcomeOf<unsigned> slots_reaching(const Instruction& instruction, Behaviours chip) {
  const Graph graph = graph_of(instruction, chip);
  std::vector<unsigned> slots;
  slots.reserve(graph.nodes.size());
  for (const Graph::Node& node : graph.nodes) {
    slots.push_back(node.op == Op::input      ? 1U << (node.value % slot_count)
                    : node.op == Op::constant ? 0
                                              : slots[node.a] | slots[node.b]);
  }
  OutcomeOf<unsigned> all;
  for (const auto& [value, defined, flags, flags_defined] : graph.outcomes) {
    all = {all.value | slots[value], all.defined | slots[defined], all.flags | slots[flags],
           all.flags_defined | slots[flags_defined]};
  }
  return all;
}

}  // namespace bitoracle
