// Finding operands whose order of evaluation matters, which C leaves to the compiler.
#pragma once

#include <span>

#include "program/memory.hpp"

namespace bitoracle::program {

// The accesses that were made while one value was computed, as places in the log.
struct Accesses {
  std::size_t first = 0;
  std::size_t end = 0;

  bool empty() const { return first >= end; }
};

class AccessLog {
 public:
  explicit AccessLog(Machine& machine) : machine_(machine) {}

  std::size_t size() const { return entries_.size(); }
  // A frame's own temporaries, which are newer than its mark, only hand values on.
  void add(const Memory& memory, const Value& address, std::uint64_t bytes, bool writes,
           unsigned mark);

  // Drops those since `first` to objects that are newer than the memory's mark.
  void forget_locals(std::size_t first, unsigned mark);

  // A value may pass through a temporary on its way to being an operand.
  void add_temporary(const Value& address) { temporaries_[address.objects.at(0)] = {}; }
  void note_write(const Memory& memory, const Value& address, Accesses behind);
  Accesses behind_temporary(const Memory& memory, const Value& address) const;

  // These spoil the result where one operand changes what another uses.
  void require_any_order(Accesses one, Accesses other) const;
  void require_any_order(std::span<const Accesses> operands, bool may_be_compound) const;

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
  std::map<unsigned, Accesses> temporaries_;  // by object
};

}  // namespace bitoracle::program
