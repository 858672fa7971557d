// What rotates and double shifts share: the count in CL, and the overflow flag.
#pragma once

#include <bitoracle/x86/registers.hpp>

namespace bitoracle::x86 {

// Five bits of CL are read even at 16 bits.
BITORACLE_FN std::uint64_t count_mask(unsigned width) { return width == 64 ? 63 : 31; }

namespace model {

// OF tells whether a one-bit step changes the top bit. It is defined for a count of 1. For longer
// counts AMD looks at the last step and Intel at the first.
template <unsigned Width, Direction Way, Word W>
BITORACLE_FN void set_overflow(Flags<W>& flags, W old, W fill, W count, W value, W carry,
                               Profile profile) {
  if (profile == Profile::amd_zen3) {
    const W top_before = Way == Direction::left ? carry : is_set(value, Width - 2);
    flags.set(of, top_before ^ is_set(value, Width - 1));
    return;
  }
  const W changed = is_set(old ^ funnel_shift<Width, Way>(old, fill, 1), Width - 1);
  flags.set(of, changed, profile == Profile::intel_skylake ? W(ones(64)) : is_equal(count, 1));
}

}  // namespace model

template <std::size_t Slot>
constexpr std::uint64_t masked_count(const Situation& s) {
  return s.in[Slot] & count_mask(s.width);
}

template <std::size_t Slot>
inline constexpr Rule count_masked_rule{
    "count-masked", RuleKind::edge, "Only five bits of the count are read, or six at 64 bits.",
    [](const Situation& s) { return masked_count<Slot>(s) != s.in[Slot]; }};

template <std::size_t Slot>
inline constexpr Rule count_zero_rule{
    "count-zero", RuleKind::edge,
    "A masked count of 0 keeps all flags. A 32-bit form still clears the upper half.",
    [](const Situation& s) { return masked_count<Slot>(s) == 0; },
    [](const Situation& s) {
      return OutputBits{s.width == 32 ? ~ones(32) : 0, status_flags};
    }};

template <std::size_t Slot>
inline constexpr Rule overflow_rule{"undefined-overflow", RuleKind::undefined,
                                    "OF is undefined for a count above 1. Zen 3 takes it from the "
                                    "last step, Skylake from the first.",
                                    [](const Situation& s) { return masked_count<Slot>(s) > 1; },
                                    these_bits<0, of>};

}  // namespace bitoracle::x86
