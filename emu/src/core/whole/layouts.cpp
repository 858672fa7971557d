#include "whole/layouts.hpp"

#include <algorithm>
#include <bit>

#include "encoded.hpp"
#include "whole/whole.hpp"

namespace bitoracle {
namespace {

// Moves the address a little, so that one value will do for its base and its index.
void use_base_as_index(MachineCase& setting) {
  Placement& at = setting.placement;
  Surroundings& around = setting.surroundings;
  at.index = at.base;
  const std::int64_t times = 1 + (1 << at.scale_bits);
  const std::int64_t value = (static_cast<std::int64_t>(around.address) - at.displacement) / times;
  around.index_value = static_cast<std::uint64_t>(value);
  around.address = static_cast<std::uint64_t>(value * times + at.displacement);
}

// All take the last operand's register, which is CL if any is.
void share_registers(MachineCase& setting, unsigned shared) {
  if (shared == (Layout::base | Layout::index)) return use_base_as_index(setting);
  Placement& at = setting.placement;
  const auto is_shared = [&](std::size_t slot) { return ((shared >> slot) & 1) != 0; };
  unsigned number = at.numbers.dest;
  for (std::size_t slot = 0; slot < max_operands; ++slot)
    number = is_shared(slot) ? at.numbers[slot] : number;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (is_shared(slot)) at.numbers[slot] = number;
  }
  if ((shared & Layout::base) != 0) at.base = number;
  if ((shared & Layout::index) != 0) at.index = number;
}

}  // namespace

std::vector<Layout> layouts_of(const Instruction& instruction) {
  std::vector<Layout> layouts;
  const std::span<const Encoding> encodings = encodings_of(instruction);
  for (unsigned encoding = 0; encoding < encodings.size(); ++encoding) {
    layouts.push_back({encoding});
    unsigned registers = 0;
    for (std::size_t field = 0; field < encodings[encoding].opcode->fields.size(); ++field) {
      const std::size_t slot = instruction.form().slot_of_field(field);
      const Place place = encodings[encoding].places[slot];
      if (is_register(place)) registers |= 1U << slot;
      if (place == Place::in_memory) registers |= Layout::base | Layout::index;
    }
    // An address taken as a bit string's index would reach outside the vectors' memory.
    const unsigned too_far =
        reaches_into_bit_string({&instruction, {}, {}, encoding}) ? Layout::base | 2 : 0;
    for (unsigned shared = 1; shared <= registers; ++shared) {
      const int count = std::popcount(shared);
      if ((shared & ~registers) == 0 && shared != too_far &&
          (shared < Layout::base ? count > 1 : count == 2))
        layouts.push_back({encoding, shared});
    }
  }
  return layouts;
}

TestCase lay_out(const Instruction& instruction, Layout layout, const Inputs& inputs,
                 MachineCase setting) {
  CaseLine line{&instruction, {inputs}, {}, layout.encoding};
  if (place_of(line, 0) == Place::high_byte) line.lanes[0][0] = swap_low_bytes(inputs[0]);
  share_registers(setting, layout.shared);
  return make_whole(std::move(line), setting.placement, setting.surroundings);
}

std::vector<TestCase> plainer_cases(const TestCase& whole, std::uint64_t memory_start) {
  const Instruction& instruction = *whole.line.instruction;
  const Inputs inputs = inputs_in_low_bits(whole.line);
  const bool is_plain = whole.machine->surroundings.noise == 0;
  std::vector<TestCase> cases;
  for (const Layout& layout : layouts_of(instruction)) {
    if (layout.encoding > whole.line.encoding) break;
    TestCase plainer =
        lay_out(instruction, layout, inputs,
                plainest_setting({&instruction, {}, {}, layout.encoding}, memory_start));
    if (is_plain && std::ranges::equal(plainer.machine->bytes, whole.machine->bytes)) break;
    cases.push_back(std::move(plainer));
  }
  return cases;
}

}  // namespace bitoracle
