#include "program/llvm/sequencing.hpp"

namespace bitoracle::program {

void AccessLog::add(const Memory& memory, const Value& address, std::uint64_t bytes, bool writes) {
  memory.for_each_object(address, [&](unsigned object, const Term& offset) {
    if (bytes > 0) entries_.push_back({object, offset, bytes, writes, machine_.reach});
  });
}

void AccessLog::forget_locals(std::size_t first, unsigned mark) {
  const auto is_local = [&](const Entry& entry) { return entry.object > mark; };
  entries_.erase(std::remove_if(entries_.begin() + static_cast<std::ptrdiff_t>(first),
                                entries_.end(), is_local),
                 entries_.end());
}

void AccessLog::require_apart(Accesses writing, Accesses other) const {
  for (std::size_t at = writing.first; at < writing.end; ++at) {
    const Entry& write = entries_[at];
    if (!write.writes) continue;
    machine_.count_steps((other.end - other.first) / 16);
    for (const Entry& use : std::span(entries_).subspan(other.first, other.end - other.first)) {
      if (use.object != write.object) continue;
      const Term distance = write.offset - use.offset;
      const Term overlaps = is_less(distance + (write.bytes - 1), write.bytes + use.bytes - 1);
      if (!(overlaps & write.reach & use.reach).is(0))
        throw InputError(
            "one operand here changes what another uses, and the compiler may evaluate them in any "
            "order; give each a statement of its own");
    }
  }
}

// Clang goes from left to right. An operand that came later than the next one is the old value in
// a compound assignment, which is in order.
void AccessLog::require_any_order(std::span<const Accesses> operands) const {
  for (std::size_t later = 1; later < operands.size(); ++later) {
    for (const Accesses& earlier : operands.first(later)) {
      if (earlier.end > operands[later].first) continue;
      require_apart(earlier, operands[later]);
      require_apart(operands[later], earlier);
    }
  }
}

}  // namespace bitoracle::program
