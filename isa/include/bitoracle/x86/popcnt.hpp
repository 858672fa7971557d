// popcnt: count set bits.
#pragma once

#include <bitoracle/x86/registers.hpp>

namespace bitoracle::x86 {

namespace model {

template <unsigned Width, Word W>
BITORACLE_FN OutcomeOf<W> popcnt(W source, W dest) {
  const W count = count_ones<Width>(source & ones(Width));
  Flags<W> flags(0);
  flags.clear(status_flags);
  flags.set(zf, is_zero(count));
  return flags.with_register(write_register<Width>(dest, count));
}

}  // namespace model

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome popcnt(std::uint64_t source, std::uint64_t dest = 0) {
  return to_outcome(model::popcnt<Width, Scalar>(source, dest));
}

template <Name FormName, unsigned Width>
struct Popcnt {
  static constexpr std::array rules{Rule{"zero-source", RuleKind::edge,
                                         "Only a source of 0 sets a flag, ZF.", source_is_zero,
                                         these_bits<0, status_flags>}};
  static constexpr Form form = x86_form({.name = FormName,
                                         .summary = "count set bits",
                                         .operands = {{"source", 64}},
                                         .width = Width,
                                         .takes_dest = true,
                                         .needs = {.cpu_feature = "POPCNT"},
                                         .section = "POPCNT",
                                         .rules = rules});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile) {
    return model::popcnt<Width>(in[0], in.dest);
  }
};

using PopcntRows = Rows<Popcnt<"popcnt.16", 16>, Popcnt<"popcnt.32", 32>, Popcnt<"popcnt.64", 64>>;

}  // namespace bitoracle::x86
