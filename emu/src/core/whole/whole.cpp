#include "whole/whole.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cases/random.hpp"
#include "encoded.hpp"
#include "text/text.hpp"
#include "whole/architecture.hpp"

namespace bitoracle {
namespace {

using Block = MachineState::Block;

constexpr std::uint64_t margin_bytes = 4;
// A signed index of this many bits stays in the vectors' memory.
constexpr unsigned bit_string_bits = 18;

const Architecture& machine_of(const CaseLine& line) {
  return architecture_of(line.instruction->form());
}

template <class Visit>
void for_each_field(const CaseLine& line, Visit visit) {
  const Encoding& encoding = encoding_of(line);
  for (std::size_t field = 0; field < encoding.opcode->fields.size(); ++field) {
    const std::size_t slot = line.instruction->form().slot_of_field(field);
    visit(slot, encoding.places[slot]);
  }
}

template <class State>
auto& register_in(const CaseLine& line, State& state, unsigned number) {
  const auto found = std::ranges::find(state.registers, number, &MachineState::Register::number);
  if (found != state.registers.end()) return *found;
  throw InputError(fmt::format("\"before\" has no {}", machine_of(line).register_at(number).name));
}

// Calls `visit(byte, its mask, its place in the word)` on each byte of the word that is reached.
template <class State, class Visit>
void for_each_operand_byte(const TestCase& whole, State& state, Visit visit) {
  const Placement& at = whole.machine->placement;
  const MachineState& before = whole.machine->before;
  std::uint64_t address =
      register_in(whole.line, before, at.base).value +
      static_cast<std::uint64_t>(at.displacement + bit_string_offset(whole.line));
  if (at.index != Placement::no_index)
    address += register_in(whole.line, before, at.index).value << at.scale_bits;
  for (unsigned shift = 0; shift < whole.line.instruction->form().width; shift += 8, ++address) {
    const auto block = std::ranges::find_if(state.memory, [&](const Block& each) {
      return address - each.address < each.bytes.size();
    });
    if (block == state.memory.end())
      throw InputError(fmt::format("\"before\" has no byte at {:#x}", address));
    visit(block->bytes[address - block->address], block->mask[address - block->address], shift);
  }
}

// Registers come first, since an index in one of them may decide which word is read.
void read_inputs(TestCase& whole) {
  MachineCase& machine = *whole.machine;
  Inputs& in = whole.line.lanes[0];
  in = {.flags =
            whole.line.instruction->form().has_flags() ? machine.before.registers.back().value : 0};
  for_each_field(whole.line, [&](std::size_t slot, Place place) {
    const unsigned number = machine.placement.numbers[slot];
    if (is_register(place) && !machine_of(whole.line).is_zero_register(number))
      in[slot] = register_in(whole.line, machine.before, number).value;
    if (place == Place::immediate) in[slot] = number;
    if (place == Place::one) in[slot] = 1;
  });
  for_each_field(whole.line, [&](std::size_t slot, Place place) {
    if (place != Place::in_memory) return;
    for_each_operand_byte(
        whole, machine.before,
        [&](std::uint64_t byte, std::uint8_t, unsigned shift) { in[slot] |= byte << shift; });
  });
  machine.after = machine.before;
  forget(machine.after);
}

// The word at the address and the word that is reached, each with a margin. Where they are two, the
// first holds the complement, so that taking it for the second shows.
std::vector<Block> memory_for(const CaseLine& line, std::uint64_t value,
                              const Surroundings& around) {
  const std::uint64_t size = line.instruction->form().width / 8;
  const std::uint64_t reached =
      around.address + static_cast<std::uint64_t>(bit_string_offset(line));
  Random random(around.noise, 0);
  std::vector<Block> blocks;
  for (const std::uint64_t word :
       {std::min(around.address, reached), std::max(around.address, reached)}) {
    if (blocks.empty() || blocks[0].address + blocks[0].bytes.size() < word - margin_bytes)
      blocks.push_back({word - margin_bytes, {}, {}});
    Block& block = blocks.back();
    while (block.address + block.bytes.size() < word + size + margin_bytes)
      block.bytes.push_back(static_cast<std::uint8_t>(around.noise == 0 ? 0 : random.bits()));
    block.mask.assign(block.bytes.size(), 0xff);
    for (std::uint64_t i = 0; i < size; ++i)
      block.bytes[word - block.address + i] =
          static_cast<std::uint8_t>((word == reached ? value : ~value) >> (8 * i));
  }
  return blocks;
}

}  // namespace

MachineCase plainest_setting(const CaseLine& line, std::uint64_t memory_start) {
  return machine_of(line).plainest_setting(line, memory_start);
}

bool discards_result(const TestCase& whole) {
  return machine_of(whole.line).is_zero_register(whole.machine->placement.numbers.dest);
}

TestCase make_whole(CaseLine line, const Placement& placement, const Surroundings& around) {
  TestCase whole{std::move(line), MachineCase{.placement = placement, .surroundings = around}};
  const Form& form = whole.line.instruction->form();
  MachineCase& machine = *whole.machine;
  Inputs& in = whole.line.lanes[0];
  whole.line.claimed.clear();
  if (reaches_into_bit_string(whole.line) && form.width > bit_string_bits) {
    const std::uint64_t far_bits = ones(form.width) & ~ones(bit_string_bits - 1);
    in[1] = (in[1] >> (form.width - 1) & 1) != 0 ? in[1] | far_bits : in[1] & ~far_bits;
  }

  std::array<std::optional<std::uint64_t>, most_registers> values;
  if (around.noise != 0) values.at(around.spare_register) = around.noise;
  for_each_field(whole.line, [&](std::size_t slot, Place place) {
    if (place == Place::immediate)
      machine.placement.numbers[slot] = static_cast<std::uint8_t>(in[slot]);
    if (place == Place::in_memory) machine.before.memory = memory_for(whole.line, in[slot], around);
    if (!is_register(place)) return;
    // In a register that also holds data, a control takes only the bits that it needs.
    std::optional<std::uint64_t>& value = values.at(placement.numbers[slot]);
    const bool joins_data = value && slot < max_operands && form.operands[slot].is_control();
    const std::uint64_t kept = joins_data ? ~ones(form.operands[slot].read_width()) : 0;
    value = (value.value_or(0) & kept) | (in[slot] & ~kept);
  });
  if (!machine.before.memory.empty()) {
    const bool has_index = placement.index != Placement::no_index;
    // An index register that holds an operand keeps it.
    if (has_index && !values.at(placement.index)) values.at(placement.index) = around.index_value;
    values.at(placement.base) =
        around.address - static_cast<std::uint64_t>(placement.displacement) -
        (has_index ? *values.at(placement.index) << placement.scale_bits : 0);
  }
  const Architecture& architecture = architecture_of(form);
  machine.before.registers.reserve(usual_registers);
  for (unsigned number = 0; number < most_registers; ++number) {
    const bool is_zero = architecture.is_zero_register(number);
    if (is_zero ? !discards_result(whole) || architecture.register_at(number).name.empty()
                : !values.at(number))
      continue;
    machine.before.registers.emplace_back(architecture.register_at(number)).value =
        is_zero ? 0 : *values.at(number);
  }
  if (around.noise != 0) architecture.add_bystanders(machine.before, Random(around.noise, 1));
  if (form.has_flags()) {
    machine.before.registers.emplace_back(architecture.find_register("flags").value()).value =
        in.flags & form.flags_in_mask();
  }
  machine.bytes = architecture.assemble(whole.line, machine.placement);
  read_inputs(whole);
  return whole;
}

Decoded decode_whole(std::span<const std::uint8_t> bytes, const Instruction* named) {
  const Architecture& architecture =
      named != nullptr ? architecture_of(named->form()) : x86_architecture();
  const std::optional<Decoded> decoded = architecture.decode(bytes, named);
  constexpr std::size_t most_shown = 16;
  if (!decoded) {
    throw InputError(
        fmt::format("the bytes '{:02x}' are no instruction as `gen --machine-code` writes them{}",
                    fmt::join(bytes.first(std::min(bytes.size(), most_shown)), ""),
                    named != nullptr ? fmt::format(" for {}", named->form().name)
                                     : R"( for x86; any other needs its "form")"));
  }
  if (named != nullptr && named != decoded->instruction)
    throw InputError(fmt::format(R"("bytes" are {}, which is not the "form")",
                                 decoded->instruction->form().name));
  return *decoded;
}

TestCase read_whole(std::span<const std::uint8_t> bytes, const Decoded& decoded,
                    MachineState before) {
  std::ranges::sort(before.registers, {}, &MachineState::Register::number);
  std::ranges::sort(before.memory, {}, &Block::address);
  const auto overlap = [](const Block& low, const Block& high) {
    return high.address - low.address < low.bytes.size();
  };
  if (std::ranges::adjacent_find(before.registers, {}, &MachineState::Register::number) !=
          before.registers.end() ||
      std::ranges::adjacent_find(before.memory, overlap) != before.memory.end()) {
    throw InputError(R"("before" has a register or a byte twice)");
  }
  if (before.registers.empty() && !decoded.instruction->form().has_flags())
    throw InputError(R"("before" has no register)");
  if (decoded.instruction->form().has_flags() &&
      (before.registers.empty() || before.registers.back().number != flags_number))
    throw InputError(R"("before" has no rflags)");
  TestCase whole{{decoded.instruction, {Inputs()}, {}, decoded.encoding},
                 MachineCase{.placement = decoded.placement, .before = std::move(before)}};
  for (const std::uint8_t byte : bytes) whole.machine->bytes.push_back(byte);
  read_inputs(whole);
  return whole;
}

Strays read_after(TestCase& whole) {
  const Form& form = whole.line.instruction->form();
  const MachineCase& machine = *whole.machine;
  const auto& flags = machine.after.registers.back();
  Outcome claim{0, 0, flags.value & form.flags_out_mask(), flags.mask & form.flags_out_mask()};
  const std::size_t slot = destination_slot(form);
  const MachineState::Register* own_register = nullptr;
  ShortList<const std::uint8_t*, 8> own_bytes;
  if (place_of(whole.line, slot) == Place::in_memory) {
    for_each_operand_byte(whole, machine.after,
                          [&](const std::uint8_t& byte, std::uint64_t mask, unsigned shift) {
                            claim.value |= (byte & mask) << shift;
                            claim.defined |= mask << shift;
                            own_bytes.push_back(&byte);
                          });
  } else if (!discards_result(whole)) {
    own_register = &register_in(whole.line, machine.after, machine.placement.numbers[slot]);
    claim.value = own_register->value & own_register->mask;
    claim.defined = own_register->mask;
  }
  whole.line.claimed = {claim};

  Strays strays;
  // False if the answer lacks some of the bits.
  const auto compare = [&](std::uint64_t old, std::uint64_t bits, std::uint64_t now,
                           std::uint64_t given, bool& is_wrong) {
    const auto [compared, wrong] = compare_bits(old, bits, now, given);
    is_wrong = is_wrong || wrong != 0;
    strays.bits_compared += ones_in(compared);
    return compared == bits;
  };
  for (std::size_t i = 0; i < machine.after.registers.size(); ++i) {
    const auto& old = machine.before.registers[i];
    const auto& now = machine.after.registers[i];
    if (&now == own_register || (form.has_flags() && &now == &flags)) continue;
    if (!compare(old.value, old.mask, now.value, now.mask, strays.in_registers))
      (old.number == kept_flags_number ? strays.lacks_flags : strays.is_partial) = true;
  }
  for (std::size_t i = 0; i < machine.after.memory.size(); ++i) {
    const Block& now = machine.after.memory[i];
    for (std::size_t at = 0; at < now.bytes.size(); ++at) {
      if (std::ranges::count(own_bytes, &now.bytes[at]) == 0 &&
          !compare(machine.before.memory[i].bytes[at], 0xff, now.bytes[at], now.mask[at],
                   strays.in_memory))
        strays.is_partial = true;
    }
  }
  return strays;
}

MachineState expected_after(const TestCase& whole, const Outcome& outcome) {
  MachineState after = whole.machine->before;
  if (auto& last = after.registers.back(); whole.line.instruction->form().has_flags()) {
    last.value = outcome.flags;
    last.mask = outcome.flags_defined;
  }
  const std::size_t slot = destination_slot(whole.line.instruction->form());
  if (place_of(whole.line, slot) == Place::in_memory) {
    for_each_operand_byte(whole, after,
                          [&](std::uint8_t& byte, std::uint8_t& mask, unsigned shift) {
                            byte = static_cast<std::uint8_t>(outcome.value >> shift);
                            mask = static_cast<std::uint8_t>(outcome.defined >> shift);
                          });
  } else if (!discards_result(whole)) {
    auto& destination = register_in(whole.line, after, whole.machine->placement.numbers[slot]);
    destination.value = outcome.value;
    destination.mask = outcome.defined;
  }
  return after;
}

std::string layout_of(const TestCase& whole) {
  if (!whole.machine) return encoding_of(whole.line).name;
  const Placement& at = whole.machine->placement;
  unsigned used = 0;
  bool shares = false;
  const auto use = [&](unsigned number) {
    shares = ((std::exchange(used, used | 1U << number) >> number) & 1) != 0 || shares;
  };
  for_each_field(whole.line, [&](std::size_t slot, Place place) {
    if (is_register(place)) use(at.numbers[slot]);
    if (place == Place::in_memory) use(at.base);
    if (place == Place::in_memory && at.index != Placement::no_index) use(at.index);
  });
  return encoding_of(whole.line).name + (shares ? "+same" : "");
}

std::string assembly_of(const TestCase& whole) {
  return machine_of(whole.line).assembly_of(whole.line, whole.machine->placement);
}

std::string values_of(const TestCase& whole) {
  std::string text;
  for (const auto& each : whole.machine->before.registers)
    append(text, " ",
           fmt::format("{}={:#x}", machine_of(whole.line).name_in_assembly(each), each.value));
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (place_of(whole.line, slot) == Place::in_memory)
      text += fmt::format(" {}={:#x}", memory_name(whole.line), whole.line.lanes[0][slot]);
  }
  return text;
}

}  // namespace bitoracle
