// Feeds columns of any element size to a kernel, one block of rows at a time.
#include <bitoracle/batch.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "batch/kernel.hpp"
#include "fit.hpp"

namespace bitoracle {
namespace {

constexpr std::size_t block_rows = 256;
constexpr std::size_t output_count = 4;
static_assert(block_rows % kernel_row_multiple == 0 && block_rows % max_lanes == 0);

using Block = std::array<std::uint64_t, block_rows>;
using Outputs = std::array<OutputColumn, output_count>;

const std::vector<BatchPath>& paths() {
  static const std::vector<BatchPath> usable = [] {
    std::vector<BatchPath> found;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) found.push_back(avx2_path());
#endif
    found.push_back(portable_path());
    return found;
  }();
  return usable;
}

template <class Visit>
void with_element(std::size_t bytes, Visit visit) {
  switch (bytes) {
    case 1:
      return visit(std::uint8_t{});
    case 2:
      return visit(std::uint16_t{});
    case 4:
      return visit(std::uint32_t{});
    default:
      return visit(std::uint64_t{});
  }
}

void convert(const std::byte* from, std::size_t from_bytes, std::byte* to, std::size_t to_bytes,
             std::size_t rows) {
  with_element(from_bytes, [=]<class From>(From) {
    with_element(to_bytes, [=]<class To>(To) {
      for (std::size_t row = 0; row < rows; ++row) {
        From read;
        std::memcpy(&read, from + row * sizeof(From), sizeof(From));
        const auto written = static_cast<To>(read);
        std::memcpy(to + row * sizeof(To), &written, sizeof(To));
      }
    });
  });
}

std::byte* bytes_of(Block& block) { return reinterpret_cast<std::byte*>(block.data()); }

const std::byte* at_row(const InputColumn& column, std::size_t row) {
  return static_cast<const std::byte*>(column.data) + row * column.element_bytes;
}

std::byte* at_row(const OutputColumn& column, std::size_t row) {
  return static_cast<std::byte*>(column.data) + row * column.element_bytes;
}

void require_shape(std::size_t size, std::size_t element_bytes, std::size_t rows) {
  if (element_bytes != 1 && element_bytes != 2 && element_bytes != 4 && element_bytes != 8) {
    throw InputError(
        fmt::format("a column's elements have 1, 2, 4 or 8 bytes, not {}", element_bytes));
  }
  if (size != rows)
    throw InputError(fmt::format("columns differ in length: {} and {}", size, rows));
}

void require_values_fit(const Form& form, std::size_t slot, const InputColumn& column) {
  if (8 * column.element_bytes <= form.slot_width(slot)) return;
  with_element(column.element_bytes, [&]<class Element>(Element) {
    const auto read = [first = at_row(column, 0)](std::size_t row) {
      Element value;
      std::memcpy(&value, first + row * sizeof(Element), sizeof(Element));
      return value;
    };
    // A quick pass decides; only a misfit is searched for.
    Element all = 0;
    for (std::size_t row = 0; row < column.size; ++row) all |= read(row);
    if (all <= ones(form.slot_width(slot))) return;
    for (std::size_t row = 0; row < column.size; ++row) require_fit(form, slot, read(row));
  });
}

// Only the last two operands can be bounded.
void require_rows_accepted(const Form& form, const InputColumns& inputs, std::size_t rows) {
  const std::size_t last = form.operands.size() - 1;
  const bool varies = !inputs[last].is_constant ||
                      (form.operands[last - 1].is_bounded && !inputs[last - 1].is_constant);
  std::array<Block, 2> literals;
  for (std::size_t first = 0; first < (varies ? rows : 1); first += block_rows) {
    const std::size_t count = varies ? std::min(block_rows, rows - first) : 1;
    for (std::size_t at = 0; at < 2; ++at) {
      const InputColumn& column = inputs[last - 1 + at];
      if (column.is_constant || !form.operands[last - 1 + at].is_bounded) {
        std::fill_n(literals[at].begin(), count, column.constant);
      } else {
        convert(at_row(column, first), column.element_bytes, bytes_of(literals[at]), 8, count);
      }
    }
    Inputs in;
    for (std::size_t row = 0; row < count; ++row) {
      in[last - 1] = literals[0][row];
      in[last] = literals[1][row];
      require_accepted(form, in);
    }
  }
}

// Checks everything, and returns the number of rows.
std::size_t validate(const Form& form, const InputColumns& inputs, const Outputs& outputs) {
  const auto* first = std::ranges::find_if(outputs, &OutputColumn::is_wanted);
  if (first == outputs.end()) throw InputError("a batch needs at least one output column");
  const std::size_t rows = first->size;
  if (rows % form.lanes() != 0) {
    throw InputError(
        fmt::format("{} needs whole warps of {} rows, not {} rows", form.name, form.lanes(), rows));
  }
  const std::uint64_t value_bits = ones(form.own_width());
  for (std::size_t i = 0; i < output_count; ++i) {
    if (!outputs[i].is_wanted) continue;
    require_shape(outputs[i].size, outputs[i].element_bytes, rows);
    const auto column_width = static_cast<unsigned>(8 * outputs[i].element_bytes);
    if (ones(column_width) < (i < 2 ? value_bits : form.flags_out_mask())) {
      throw InputError(
          fmt::format("an output of {} does not fit {} bits", form.name, column_width));
    }
  }
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (inputs[slot].is_constant) {
      require_fit(form, slot, inputs[slot].constant);
    } else {
      require_shape(inputs[slot].size, inputs[slot].element_bytes, rows);
      require_values_fit(form, slot, inputs[slot]);
    }
  }
  if (form.has_bounds()) require_rows_accepted(form, inputs, rows);
  return rows;
}

// A form that works across a warp has no SIMD kernel, nor has one outside the table.
// This takes the same 64-bit columns.
void run_warps(const Instruction& instruction, const InputsOf<KernelInput>& in,
               const OutcomeOf<std::byte*>& out, std::size_t rows, Behaviours chip) {
  std::vector<Inputs> lanes(instruction.form().lanes());
  std::vector<Outcome> outcomes(lanes.size());
  for (std::size_t first = 0; first < rows; first += lanes.size()) {
    for (unsigned lane = 0; lane < lanes.size(); ++lane) {
      for (std::size_t slot = 0; slot < slot_count; ++slot) {
        std::memcpy(&lanes[lane][slot],
                    in[slot].first + (8 * (first + lane) & in[slot].offset_mask), 8);
      }
    }
    instruction.evaluate(lanes, outcomes, chip);
    for (unsigned lane = 0; lane < lanes.size(); ++lane) {
      const auto store = [&](std::byte* column, std::uint64_t value) {
        if (column != nullptr) std::memcpy(column + 8 * (first + lane), &value, 8);
      };
      store(out.value, outcomes[lane].value);
      store(out.defined, outcomes[lane].defined);
      store(out.flags, outcomes[lane].flags);
      store(out.flags_defined, outcomes[lane].flags_defined);
    }
  }
}

// A kernel works on a column in place if its elements are lanes; any other passes through a block.
class BatchRunner {
 public:
  BatchRunner(const Instruction& instruction, const InputColumns& inputs, const Outputs& outputs,
              Behaviours chip, const RowKernels& kernels)
      : instruction_(instruction), inputs_(inputs), outputs_(outputs), chip_(chip) {
    const bool wants_whole_register =
        outputs[0].element_bytes == 8 || outputs[1].element_bytes == 8;
    const bool narrow =
        kernels.on_32_bits != nullptr && (kernels.on_64_bits == nullptr || !wants_whole_register);
    kernel_ = narrow ? kernels.on_32_bits : kernels.on_64_bits;
    lane_bytes_ = narrow ? 4 : 8;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      const std::uint64_t constant = inputs[slot].constant;
      std::fill_n(in_blocks_[slot].begin(), kernel_row_multiple,
                  narrow ? (constant << 32) | (constant & ones(32)) : constant);
    }
  }

  void run(std::size_t rows) {
    bool all_direct = std::ranges::all_of(outputs_, [&](const OutputColumn& column) {
      return !column.is_wanted || column.element_bytes == lane_bytes_;
    });
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      all_direct =
          all_direct && (inputs_[slot].is_constant || inputs_[slot].element_bytes == lane_bytes_);
    }
    const std::size_t whole = rows - rows % kernel_row_multiple;
    const std::size_t step = all_direct ? whole : block_rows;
    for (std::size_t first = 0; first < whole; first += step)
      run_part(first, std::min(step, whole - first));
    if (whole < rows) run_part(whole, rows - whole);
  }

 private:
  void run_part(std::size_t first, std::size_t count) {
    const bool is_tail = count < kernel_row_multiple;
    const auto is_direct = [&](const auto& column) {
      return !is_tail && column.element_bytes == lane_bytes_;
    };
    InputsOf<KernelInput> in;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      const InputColumn& column = inputs_[slot];
      in[slot] = {is_direct(column) ? at_row(column, first) : bytes_of(in_blocks_[slot]),
                  column.is_constant ? 0 : ~std::size_t{0}};
      if (column.is_constant || is_direct(column)) continue;
      convert(at_row(column, first), column.element_bytes, bytes_of(in_blocks_[slot]), lane_bytes_,
              count);
    }
    const auto out = [&](std::size_t i) -> std::byte* {
      if (!outputs_[i].is_wanted) return nullptr;
      return is_direct(outputs_[i]) ? at_row(outputs_[i], first) : bytes_of(out_blocks_[i]);
    };
    const OutcomeOf<std::byte*> to{out(0), out(1), out(2), out(3)};
    kernel_ != nullptr ? kernel_(in, to, is_tail ? kernel_row_multiple : count, chip_)
                       : run_warps(instruction_, in, to, count, chip_);
    for (std::size_t i = 0; i < output_count; ++i) {
      if (!outputs_[i].is_wanted || is_direct(outputs_[i])) continue;
      convert(out(i), lane_bytes_, at_row(outputs_[i], first), outputs_[i].element_bytes, count);
    }
  }

  alignas(64) std::array<Block, slot_count> in_blocks_;
  alignas(64) std::array<Block, output_count> out_blocks_;
  const Instruction& instruction_;
  const InputColumns& inputs_;
  const Outputs& outputs_;
  Behaviours chip_;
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
  const Outputs listed{outputs.value, outputs.defined, outputs.flags, outputs.flags_defined};
  const std::size_t rows = validate(instruction.form(), inputs, listed);
  BatchRunner(
      instruction, inputs, listed, chip,
      instruction.is_in_table() ? paths().at(path).kernels[instruction.row()] : RowKernels{})
      .run(rows);
}

}  // namespace bitoracle
