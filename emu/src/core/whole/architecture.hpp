// What whole instructions need to know of one kind of machine.
#pragma once

#include <bitoracle/faults.hpp>

#include "cases/random.hpp"

namespace bitoracle {

inline constexpr unsigned most_registers = 32;
inline constexpr std::size_t usual_registers = 6;  // in one state

struct Decoded {
  const Instruction* instruction;
  unsigned encoding;
  Placement placement;
};

class Architecture {
 public:
  virtual ~Architecture() = default;

  virtual std::vector<Encoding> list_encodings(const Form& form) const = 0;
  // As a state has it.
  virtual MachineState::Register register_at(unsigned number) const = 0;
  virtual std::optional<MachineState::Register> find_register(std::string_view name) const = 0;
  // It reads as 0. A state has it only as a destination, and only if it has a name there.
  virtual bool is_zero_register(unsigned number) const = 0;
  // What no case uses, but an emulator may change by mistake.
  virtual void add_bystanders(MachineState&, Random) const {}

  // The registers and the address that a report shows, where a fault does not need others.
  virtual MachineCase plainest_setting(const CaseLine& line, std::uint64_t memory_start) const = 0;
  // All registers are apart. Unless some will be shared, any may be the zero register.
  virtual MachineCase random_setting(const CaseLine& line, std::uint64_t memory_start,
                                     bool will_share, Random& random) const = 0;

  virtual MachineBytes assemble(const CaseLine& line, const Placement& at) const = 0;
  // Aliases share their bytes, so `named` picks among them. Nothing for bytes that `assemble`
  // would not write.
  virtual std::optional<Decoded> decode(std::span<const std::uint8_t> bytes,
                                        const Instruction* named) const = 0;

  virtual std::string assembly_of(const CaseLine& line, const Placement& at) const = 0;
  virtual std::string name_in_assembly(const MachineState::Register& whole) const = 0;
};

const Architecture& x86_architecture();
const Architecture& word_architecture(const Family& family);

// For a form that has machine code.
inline const Architecture& architecture_of(const Form& form) {
  return form.family->word_code != nullptr ? word_architecture(*form.family) : x86_architecture();
}

}  // namespace bitoracle
