// One thread of SASS: its registers, and what lies outside them.
#pragma once

#include "program/flow.hpp"
#include "program/sass/operand.hpp"

namespace bitoracle::sass {

using program::Bits;
using program::Machine;
using program::Path;

class Thread;

// Words have 32 bits. All of these may throw InputError.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  virtual Bits unwritten(Slot slot) = 0;
  virtual Bits constant(unsigned bank, std::uint64_t offset) = 0;
  // Null unless the bank's bytes are known.
  virtual const program::Value* constant_table(unsigned) { return nullptr; }
  virtual Bits special(std::string_view name) = 0;  // "SR_TID.X"
  // Word `word` of a global access of `bytes` in all, which goes to that register.
  virtual Bits load(Thread& thread, const Argument& address, unsigned bytes, unsigned word,
                    Slot into) = 0;
  virtual void store(Thread& thread, const Argument& address, unsigned bytes, Slot from) = 0;
  // The object that local addresses point into, from 0.
  virtual program::Value stack() = 0;
};

class Thread {
 public:
  Thread(Machine& on, Surroundings& around, Path& own, bool records)
      : machine(on), surroundings(around), path(own), records_(records) {}

  Bits word(Slot slot) const;
  // With its prefix. A negated word is ~x + 1, which for 0 has a 33rd bit: that is a carry.
  Bits read(const Argument& source, unsigned width = 32) const;
  Bits holds(const Argument& predicate) const;
  Bits address_of(const Argument& address, unsigned width) const;
  // Of a constant bank: up to 4 bytes, at this distance from where the operand points.
  Bits read_constant(const Argument& source, unsigned distance, unsigned bytes) const;

  void write(Slot slot, const Bits& bits, unsigned width = 32);
  void write_predicate(Slot slot, const Bits& condition) { write(slot, condition, 1); }

  Machine& machine;
  Surroundings& surroundings;
  Path& path;

 private:
  bool records_;
};

}  // namespace bitoracle::sass
