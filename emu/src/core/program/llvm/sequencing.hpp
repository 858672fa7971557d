// Finding operands whose order of evaluation matters, which C leaves to the compiler.
#pragma once

#include <span>

#include "program/memory.hpp"

namespace bitoracle::program {

// The accesses that were made while one value was computed, as places in the log.
struct Accesses {
  std::size_t first = 0;
  std::size_t end = 0;
};

class AccessLog {
 public:
  explicit AccessLog(Machine& machine) : machine_(machine) {}

  std::size_t size() const { return entries_.size(); }
  void add(const Memory& memory, const Value& address, std::uint64_t bytes, bool writes);

  // Drops those since `first` to objects that are newer than the memory's mark.
  void forget_locals(std::size_t first, unsigned mark);

  // Throws InputError if one operand changes what a later one uses, or uses what that changes.
  void require_any_order(std::span<const Accesses> operands) const;

 private:
  struct Entry {
    unsigned object;
    Term offset;
    std::uint64_t bytes;
    bool writes;
    Term reach;
  };

  void require_apart(Accesses writing, Accesses other) const;

  Machine& machine_;
  std::vector<Entry> entries_;
};

}  // namespace bitoracle::program
