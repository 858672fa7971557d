#include "program/x86/cpu.hpp"

#include <bitoracle/x86/family.hpp>

#include "spelling/x86_state.hpp"

namespace bitoracle::program {
namespace {

std::uint64_t read_x86_setting(std::string_view text, unsigned width, std::string_view what) {
  return spelling::read_x86_number(text, width, what);
}

std::uint64_t mask_of(x86::Register part) { return ones(part.width) << part.low_bit; }

}  // namespace

X86Cpu::X86Cpu(Machine& on) : machine(on) {
  spelling::Statement numbers;
  for (Setting& setting : machine.settings) {
    const std::string name = to_lower(setting.name.substr(setting.name.starts_with('$') ? 1 : 0));
    if (!x86::find_register(name) && !x86::names_the_flags(name)) continue;
    setting.name = name;
    if (!setting.renames()) numbers.values.push_back({setting.name, setting.text});
  }
  const spelling::X86State refuses_contradictions(numbers);
}

const Bits& X86Cpu::whole(unsigned index) {
  Register& reg = registers_.at(index);
  if (reg.bits) return *reg.bits;
  Bits named;
  for (const unsigned width : {64U, 32U, 16U, 8U}) {
    for (const Setting& setting : machine.settings) {
      const auto part = x86::find_register(setting.name);
      if (!part || part->index != index || part->width != width) continue;
      const std::size_t input = machine.add_input({.name = setting.name,
                                                   .width = width,
                                                   .kind = Input::Kind::reg,
                                                   .read_number = read_x86_setting});
      named = (named & ~mask_of(*part)) | (low(machine.read_input(input), width) << part->low_bit);
      // As on the chip, a value for the low half clears an upper half that has none.
      reg.settled |= width == 32 && !setting.renames() ? ones(64) : mask_of(*part);
    }
  }
  if (reg.settled != ones(64)) {
    Input rest{.name = std::string(x86::Register{index, 64}.name()),
               .kind = Input::Kind::reg,
               .aliases_are_parts = true};
    for (const unsigned width : {8U, 16U, 32U, 64U})
      rest.aliases.emplace_back(x86::Register{index, width}.name());
    reg.rest = machine.add_input(std::move(rest));
    named = named | (machine.inputs[*reg.rest].bits & ~reg.settled);
  }
  return reg.bits.emplace(named);
}

Bits X86Cpu::read(x86::Register part) {
  const Bits bits = peek(part);
  const Register& reg = registers_.at(part.index);
  if (reg.rest && (mask_of(part) & ~reg.settled) != 0)
    machine.read_input(*reg.rest, part.width + part.low_bit);
  return bits;
}

void X86Cpu::write_whole(x86::Register part, const Bits& bits) {
  Register& reg = registers_.at(part.index);
  reg.bits = bits;
  reg.settled |= part.width >= 32 ? ones(64) : mask_of(part);
  if (part.index == 4) pushed.clear();  // rsp
  last_written = part;
  if (part.index == 0)
    widest_write_of_rax = std::max(widest_write_of_rax, part.width + part.low_bit);
  if (part.index != 4) machine.record(part.name(), {peek(part), part.width});
}

void X86Cpu::write(x86::Register part, const Bits& bits) {
  const Bits placed = low(bits, part.width) << part.low_bit;
  write_whole(part, part.width >= 32 ? placed : placed | (whole(part.index) & ~mask_of(part)));
}

const Bits& X86Cpu::flags() {
  if (flags_) return *flags_;
  const std::size_t input = machine.add_input(
      {"flags", 64, Input::Kind::optional, false, {"eflags", "rflags"}, false, read_x86_setting});
  return flags_.emplace(machine.inputs[input].bits & x86::status_flags);
}

void X86Cpu::set_flags(std::uint64_t which, const Bits& bits) {
  flags_ = (bits & which) | (which == x86::status_flags ? 0 : flags() & ~which);
}

}  // namespace bitoracle::program
