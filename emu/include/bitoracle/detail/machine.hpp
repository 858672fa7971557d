// A case as one whole instruction: its bytes, and the machine before and after it.
#pragma once

#include <bitoracle/detail/encoding.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace bitoracle {

inline constexpr std::uint64_t vector_memory_start = 0x10000000;
inline constexpr std::uint64_t vector_memory_size = 0x10000;

// Flags follow the registers in a state: x86's, and those that no form of a family changes.
inline constexpr unsigned flags_number = 16;
inline constexpr unsigned kept_flags_number = 33;

// Each part has a mask of the bits that are known.
struct MachineState {
  struct Register {
    std::string_view name;
    unsigned number;
    std::uint64_t value;
    std::uint64_t mask = ones(64);
  };
  struct Block {
    std::uint64_t address;
    std::vector<std::uint8_t> bytes;
    std::vector<std::uint8_t> mask;
  };

  std::vector<Register> registers;  // the flags come last, if the form has any
  std::vector<Block> memory;
};

// Nothing unless the name is that of a whole register or of the flags, on the form's machine.
std::optional<MachineState::Register> named_register(const Form& form, std::string_view name);

// Clears all masks.
void forget(MachineState& state);

// Copies into `after` whatever `answer` says of its parts, however that is cut into blocks. Throws
// InputError if it says two things of one.
void take_answer(const MachineState& answer, MachineState& after);

using MachineBytes = ShortList<std::uint8_t, 15>;

// What the bytes say beside the form and its encoding.
struct Placement {
  static constexpr unsigned no_index = 4;

  InputsOf<unsigned> numbers{};  // of each slot's register, or its immediate
  unsigned base = 0;
  unsigned index = no_index;
  unsigned scale_bits = 0;
  std::int32_t displacement = 0;
};

// What a generated case has in the machine beside its inputs.
struct Surroundings {
  std::uint64_t address = 0;  // of the memory operand
  std::uint64_t index_value = 0;
  std::uint64_t noise = 0;  // fills the bytes nearby and the bystanders; 0 means none
  unsigned spare_register = 0;
};

struct MachineCase {
  MachineBytes bytes{};
  Placement placement{};
  Surroundings surroundings{};
  MachineState before{};
  MachineState after{};  // the same parts, as far as an answer gave them
};

}  // namespace bitoracle
