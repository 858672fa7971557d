#include "program/llvm/sequencing.hpp"

namespace bitoracle::program {

void AccessLog::add(const Memory& memory, const Value& address, std::uint64_t bytes, bool writes,
                    unsigned mark) {
  memory.for_each_object(address, [&](unsigned object, const Term& offset) {
    if (bytes > 0 && (object <= mark || !temporaries_.contains(object)))
      entries_.push_back({object, offset, bytes, writes, machine_.reach});
  });
}

void AccessLog::forget_locals(std::size_t first, unsigned mark) {
  const auto is_local = [&](const Entry& entry) { return entry.object > mark; };
  entries_.erase(std::remove_if(entries_.begin() + static_cast<std::ptrdiff_t>(first),
                                entries_.end(), is_local),
                 entries_.end());
}

void AccessLog::note_write(const Memory& memory, const Value& address, Accesses behind) {
  memory.for_each_object(address, [&](unsigned object, const Term&) {
    const auto found = temporaries_.find(object);
    if (found == temporaries_.end() || behind.empty()) return;
    Accesses& all = found->second;
    // After a gap it is another round of a loop, and not the next member.
    all = {all.empty() || all.end < behind.first ? behind.first : std::min(all.first, behind.first),
           behind.end};
  });
}

Accesses AccessLog::behind_temporary(const Memory& memory, const Value& address) const {
  Accesses behind;
  memory.for_each_object(address, [&](unsigned object, const Term&) {
    if (const auto found = temporaries_.find(object); found != temporaries_.end())
      behind = found->second;
  });
  // One of a caller may be used after the log has lost a callee's entries.
  return behind.end <= entries_.size() ? behind : Accesses();
}

void AccessLog::require_apart(Accesses writing, Accesses other) const {
  const auto uses = std::span(entries_).subspan(other.first, other.end - other.first);
  std::map<unsigned, std::pair<std::uint64_t, std::uint64_t>> extents;  // of the uses, by object
  for (const Entry& write :
       std::span(entries_).subspan(writing.first, writing.end - writing.first)) {
    if (!write.writes) continue;
    for (const Entry& use : extents.empty() ? uses : uses.first(0)) {
      auto& [least, most] = extents.try_emplace(use.object, ones(64), 0).first->second;
      least = std::min(least, use.offset.least());
      most = std::max(most, std::min(use.offset.most(), max_object_bytes) + use.bytes);
    }
    const auto extent = extents.find(write.object);
    if (extent == extents.end() || write.offset.least() >= extent->second.second ||
        std::min(write.offset.most(), max_object_bytes) + write.bytes <= extent->second.first)
      continue;
    machine_.count_steps(uses.size() / 16);
    for (const Entry& use : uses) {
      if (use.object != write.object) continue;
      const Term overlaps =
          is_less(write.offset - use.offset + (write.bytes - 1), write.bytes + use.bytes - 1);
      if (!overlaps.is(0))
        machine_.spoil_if(
            Bits(overlaps & write.reach & use.reach),
            "one operand changes what another uses, and a compiler may evaluate them in any order");
    }
  }
}

void AccessLog::require_any_order(Accesses one, Accesses other) const {
  require_apart(one, other);
  require_apart(other, one);
}

// Clang goes from left to right, so all between two operands belongs to the second, even if it is
// left of a comma. It loads two things late: the old value in a compound assignment, which is in
// order, and a structure that C passes.
void AccessLog::require_any_order(std::span<const Accesses> operands, bool may_be_compound) const {
  for (std::size_t right = 1; right < operands.size(); ++right) {
    Accesses own = operands[right];
    own.first = std::min(own.first, operands[right - 1].end);
    for (const Accesses& left : operands.first(right)) {
      if (left.end <= own.first || (!may_be_compound && own.end <= left.first))
        require_any_order(left, own);
    }
  }
}

}  // namespace bitoracle::program
