#include "program/sass/thread.hpp"

namespace bitoracle::sass {

Bits Thread::word(Slot slot) const {
  if (slot <= zero_register) return slot == true_predicate ? 1 : 0;
  const bool is_written = slot < path.registers.size() && path.registers[slot].width != 0;
  return is_written ? path.registers[slot].bits : surroundings.unwritten(slot);
}

Bits Thread::read(const Argument& source, unsigned width) const {
  if (source.kind == Argument::Kind::number) return source.number;
  const auto part = [&](unsigned index) {
    return source.kind == Argument::Kind::constant ? read_constant(source, 4 * index, 4)
                                                   : word(further(source.slot, index));
  };
  Bits bits = part(0);
  if (width == 64) bits = bits | (part(1) << 32);
  if (source.prefix != 0) bits = bits ^ ones(width);
  return source.prefix == '-' ? bits + 1 : bits;
}

Bits Thread::holds(const Argument& predicate) const {
  const Bits bit = word(predicate.slot);
  return is_equal(predicate.kind == Argument::Kind::reg ? bit >> 31 : bit,
                  predicate.prefix == '!' ? 0 : 1);
}

Bits Thread::address_of(const Argument& address, unsigned width) const {
  Bits sum = address.number;
  for (const auto& [slot, is_narrow] : address.bases) {
    sum = sum + word(slot);
    if (width == 64 && !is_narrow) sum = sum + (word(further(slot, 1)) << 32);
  }
  return low(sum, width);
}

Bits Thread::read_constant(const Argument& source, unsigned distance, unsigned bytes) const {
  const Bits offset = address_of(source, 32);
  if (const program::Value* const table = surroundings.constant_table(source.bank))
    return path.memory.load({table->bits + offset + distance, 64, table->objects}, bytes).bits;
  if (!offset.is_constant())
    throw InputError(
        "it reads a constant bank at a place that varies, and the listing lacks its data");
  const std::uint64_t at = offset.value.least() + distance;
  if (at % bytes != 0) throw InputError("the constant is not aligned");
  return low(surroundings.constant(source.bank, at - at % 4) >> (8 * (at % 4)), 8 * bytes);
}

void Thread::write(Slot slot, const Bits& bits, unsigned width) {
  if (slot <= zero_register) return;
  if (width == 64) {
    write(slot, bits);
    return write(further(slot, 1), bits >> 32);
  }
  program::Value& value = path.reg(slot);
  value.bits = low(bits, width);
  value.width = width;
  if (records_) machine.record(name_of_register(slot), value);
}

}  // namespace bitoracle::sass
