// Refusing columns that a form cannot take, before any output is written.
#pragma once

#include "batch/kernel.hpp"

namespace bitoracle {

inline InputColumn part_of(InputColumn column, std::size_t first, std::size_t count) {
  column.data = static_cast<const std::byte*>(column.data) + first * column.element_bytes;
  column.size = count;
  return column;
}

// Both throw InputError. The outputs are in the order of an Outcome, and set the number of rows.
std::size_t require_outputs_fit(const Form& form, std::span<const OutputColumn> outputs);
void require_inputs_fit(const Form& form, const InputColumns& inputs, std::size_t rows,
                        const BatchPath& path);

}  // namespace bitoracle
