// Between a case line and a whole instruction on a machine.
#pragma once

#include <bitoracle/faults.hpp>

#include <span>

#include "whole/architecture.hpp"

namespace bitoracle {

// The registers and the address that a report shows, where a fault does not need others.
MachineCase plainest_setting(const CaseLine& line,
                             std::uint64_t memory_start = vector_memory_start);

// Puts the line's inputs where they belong, as far as they fit there. Its line then has what did.
TestCase make_whole(CaseLine line, const Placement& placement, const Surroundings& around);

// Without a form's name, the bytes are x86. Throws InputError for any that make_whole would not
// write.
Decoded decode_whole(std::span<const std::uint8_t> bytes, const Instruction* named);

// Throws InputError for a state that lacks an input.
TestCase read_whole(std::span<const std::uint8_t> bytes, const Decoded& decoded,
                    MachineState before);

// Its destination is a zero register, so all that it can get wrong is to change another.
bool discards_result(const TestCase& whole);

// What an answer says of all but the destination and the flags.
struct Strays {
  bool in_registers = false;
  bool in_memory = false;
  bool is_partial = false;
  bool lacks_flags = false;  // that should have stayed
  unsigned bits_compared = 0;
};

// Makes the line claim what `machine->after` has in the destination and the flags.
Strays read_after(TestCase& whole);

MachineState expected_after(const TestCase& whole, const Outcome& outcome);

// The encoding's name, with "+same" if it has one register in two places.
std::string layout_of(const TestCase& whole);

// With its values, it is a line for `eval`.
std::string assembly_of(const TestCase& whole);
std::string values_of(const TestCase& whole);

}  // namespace bitoracle
