// shld and shrd: shift, filling from a second register, with the count in CL.
#pragma once

#include <bitoracle/x86/shift_count.hpp>

namespace bitoracle::x86 {

namespace model {

template <unsigned Width, Direction Way, Word W>
BITORACLE_FN OutcomeOf<W> double_shift(W reg, W wide_source, W cl, W incoming, Profile profile) {
  const bool amd = profile == Profile::amd_zen3;
  const bool intel = profile == Profile::intel_skylake;
  const W old = reg & ones(Width);
  const W source = wide_source & ones(Width);
  const W count = cl & count_mask(Width);

  // After 16 steps the source has taken the destination's place, and vendors differ on what
  // follows.
  const W overlong = Width == 16 ? is_less(W(Width), count) : W(0);
  const W shifted = select(overlong, source, old);
  const W fill = select(overlong, amd ? source : old, source);
  const W steps = count - (overlong & Width);
  const W value = funnel_shift<Width, Way>(shifted, fill, steps);
  const W last_out = is_set(shifted, Way == Direction::left ? Width - steps : steps - 1);
  const W carry = amd ? last_out & ~overlong : last_out;

  Flags<W> flags(incoming);
  flags.set(cf, carry);
  flags.set(zf, is_zero(value));
  flags.set(sf, is_set(value, Width - 1));
  flags.set(pf, has_even_low_byte(value));
  set_overflow<Width, Way>(flags, old, source, count, value, carry, profile);
  if (amd && Width == 16 && Way == Direction::left) flags.set(of, carry, ~is_less(count, Width));
  if (amd) flags.set(af, ones(64));
  if (intel) flags.clear(af);
  if (!amd && !intel) flags.undefine(overlong);
  flags.keep(status_flags, is_zero(count));

  const std::uint64_t measured = amd ? ones(64) : intel ? ones(16) : 0;
  return flags.with_register(write_register<Width>(reg, value), ~overlong | measured);
}

}  // namespace model

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome shld(std::uint64_t reg, std::uint64_t source,
                                               std::uint64_t count, std::uint64_t flags = 0,
                                               Profile profile = Profile::portable) {
  return to_outcome(
      model::double_shift<Width, Direction::left, Scalar>(reg, source, count, flags, profile));
}

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome shrd(std::uint64_t reg, std::uint64_t source,
                                               std::uint64_t count, std::uint64_t flags = 0,
                                               Profile profile = Profile::portable) {
  return to_outcome(
      model::double_shift<Width, Direction::right, Scalar>(reg, source, count, flags, profile));
}

inline constexpr std::array double_shift_rules{
    count_masked_rule<2>, count_zero_rule<2>, overflow_rule<2>,
    Rule{"undefined-adjust", RuleKind::undefined,
         "AF is undefined after any shift. Zen 3 sets it, and Skylake clears it.",
         [](const Situation& s) { return masked_count<2>(s) != 0; }, these_bits<0, af>}};

inline constexpr std::array overlong_rules{
    Rule{"count-above-width", RuleKind::undefined,
         "A masked count above 16 leaves the register and all flags undefined. Zen 3 shifts the "
         "source in again; Skylake shifts the old destination in.",
         [](const Situation& s) { return masked_count<2>(s) > 16; }}};

template <Name FormName, unsigned Width, Direction Way>
struct DoubleShift {
  static constexpr bool left = Way == Direction::left;
  static constexpr auto rules = with_rules_if<Width == 16>(double_shift_rules, overlong_rules);
  static constexpr Form form =
      x86_form({.name = FormName,
                .summary = left ? "shift left by CL, filling from the top of source"
                                : "shift right by CL, filling from the bottom of source",
                .operands = {{"reg", 64}, {"source", 64}, {"count", 64, Role::count}},
                .width = Width,
                .section = left ? "SHLD" : "SHRD",
                .rules = rules});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::double_shift<Width, Way>(in[0], in[1], in[2], in.flags, profile);
  }
};

using DoubleShiftRows =
    Rows<DoubleShift<"shld.16", 16, Direction::left>, DoubleShift<"shld.32", 32, Direction::left>,
         DoubleShift<"shld.64", 64, Direction::left>, DoubleShift<"shrd.16", 16, Direction::right>,
         DoubleShift<"shrd.32", 32, Direction::right>,
         DoubleShift<"shrd.64", 64, Direction::right>>;

}  // namespace bitoracle::x86
