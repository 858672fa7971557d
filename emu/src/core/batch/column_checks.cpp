#include "batch/column_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fit.hpp"

namespace bitoracle {
namespace {

void require_shape(std::size_t size, std::size_t element_bytes, std::size_t rows) {
  if (element_bytes != 1 && element_bytes != 2 && element_bytes != 4 && element_bytes != 8) {
    throw InputError(
        fmt::format("a column's elements have 1, 2, 4 or 8 bytes, not {}", element_bytes));
  }
  if (size != rows)
    throw InputError(fmt::format("columns differ in length: {} and {}", size, rows));
}

void require_values_fit(const Form& form, std::size_t slot, const InputColumn& column,
                        const BatchPath& path) {
  const unsigned width = form.slot_width(slot);
  // -1 needs no bit but its sign.
  const auto fits = [&](const InputColumn& part) {
    return width > 0 && path.needed_bits(part) <= ones(width);
  };
  if (8 * column.element_bytes <= width || fits(column)) return;
  for (std::size_t row = 0; row < column.size; ++row) {
    std::uint64_t value = 0;
    path.convert(part_of(column, row, 1), ones(64), {&value, 1, sizeof(value)});
    if (value == 0 || fits(part_of(column, row, 1))) continue;
    const bool is_negative = column.is_signed && (value >> 63) != 0;
    throw_misfit(form, slot, is_negative ? 0 - value : value, is_negative);
  }
}

// Only the last two operands can be bounded, and they are bytes.
void require_rows_accepted(const Form& form, const InputColumns& inputs, std::size_t rows,
                           const BatchPath& path) {
  constexpr std::size_t rows_at_a_time = 1024;
  const std::size_t last = form.operands.size() - 1;
  const auto varies = [&](std::size_t slot) {
    return form.operands[slot].is_bounded && !inputs[slot].is_constant;
  };
  Inputs in;
  in[last - 1] = inputs[last - 1].constant;
  in[last] = inputs[last].constant;
  if (!varies(last - 1) && !varies(last)) return require_accepted(form, in);

  // For each value of the one, the least value of the last and how many are accepted.
  std::array<std::pair<std::uint8_t, std::uint8_t>, 256> ranges{};
  for (in [last - 1] = 0; in[last - 1] < form.width; ++in[last - 1]) {
    const auto [least, most] = form.range_of(last, in);
    ranges[in[last - 1]] = {least, most + 1 - least};
  }
  std::array<std::array<std::uint8_t, rows_at_a_time>, 2> literals;
  for (std::size_t first = 0; first < rows; first += rows_at_a_time) {
    const std::size_t count = std::min(rows_at_a_time, rows - first);
    for (const std::size_t slot : {last - 1, last}) {
      std::uint8_t* const bytes = literals[last - slot].data();
      if (varies(slot)) {
        path.convert(part_of(inputs[slot], first, count), ones(8), {bytes, count, 1});
      } else {
        std::fill_n(bytes, count, form.operands[slot].is_bounded ? inputs[slot].constant : 0);
      }
    }
    for (std::size_t row = 0; row < count; ++row) {
      const auto [least, accepted] = ranges[literals[1][row]];
      if (unsigned{literals[0][row]} - least < accepted) continue;
      in[last - 1] = literals[1][row];
      in[last] = literals[0][row];
      throw_refused(form, in);
    }
  }
}

}  // namespace

std::size_t require_outputs_fit(const Form& form, std::span<const OutputColumn> outputs) {
  const auto first = std::ranges::find_if(outputs, &OutputColumn::is_wanted);
  if (first == outputs.end()) throw InputError("a batch needs at least one output column");
  const std::size_t rows = first->size;
  if (rows % form.lanes() != 0) {
    throw InputError(
        fmt::format("{} needs whole warps of {} rows, not {} rows", form.name, form.lanes(), rows));
  }
  const std::uint64_t value_bits = ones(form.own_width());
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i].is_wanted) continue;
    require_shape(outputs[i].size, outputs[i].element_bytes, rows);
    const auto column_width = static_cast<unsigned>(8 * outputs[i].element_bytes);
    if (ones(column_width) < (i < 2 ? value_bits : form.flags_out_mask())) {
      throw InputError(
          fmt::format("an output of {} does not fit {} bits", form.name, column_width));
    }
  }
  return rows;
}

void require_inputs_fit(const Form& form, const InputColumns& inputs, std::size_t rows,
                        const BatchPath& path) {
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (inputs[slot].is_constant) {
      require_fit(form, slot, inputs[slot].constant);
    } else {
      require_shape(inputs[slot].size, inputs[slot].element_bytes, rows);
      require_values_fit(form, slot, inputs[slot], path);
    }
  }
  if (form.has_bounds()) require_rows_accepted(form, inputs, rows, path);
}

}  // namespace bitoracle
