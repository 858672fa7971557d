// bt, bts, btr and btc on registers: copy a bit to CF, and perhaps change it.
#pragma once

#include <bitoracle/x86/registers.hpp>

namespace bitoracle::x86 {

enum class BitAction { none, set, reset, complement };

namespace model {

template <unsigned Width, BitAction Action, Word W>
BITORACLE_FN OutcomeOf<W> bit_test(W reg, W index, W incoming, Profile profile) {
  const W bit = W(1) << (index & (Width - 1));
  Flags<W> flags(incoming);
  if (profile == Profile::amd_zen3 || profile == Profile::intel_skylake) flags.keep(status_flags);
  flags.set(cf, ~is_zero(reg & bit));
  if (Action == BitAction::none) return flags.with_register(reg);
  const W value = Action == BitAction::set     ? reg | bit
                  : Action == BitAction::reset ? reg & ~bit
                                               : reg ^ bit;
  return flags.with_register(write_register<Width>(reg, value));
}

}  // namespace model

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome bt(std::uint64_t reg, std::uint64_t index,
                                             std::uint64_t flags = 0,
                                             Profile profile = Profile::portable) {
  return to_outcome(model::bit_test<Width, BitAction::none, Scalar>(reg, index, flags, profile));
}

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome bts(std::uint64_t reg, std::uint64_t index,
                                              std::uint64_t flags = 0,
                                              Profile profile = Profile::portable) {
  return to_outcome(model::bit_test<Width, BitAction::set, Scalar>(reg, index, flags, profile));
}

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome btr(std::uint64_t reg, std::uint64_t index,
                                              std::uint64_t flags = 0,
                                              Profile profile = Profile::portable) {
  return to_outcome(model::bit_test<Width, BitAction::reset, Scalar>(reg, index, flags, profile));
}

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome btc(std::uint64_t reg, std::uint64_t index,
                                              std::uint64_t flags = 0,
                                              Profile profile = Profile::portable) {
  return to_outcome(
      model::bit_test<Width, BitAction::complement, Scalar>(reg, index, flags, profile));
}

template <Name FormName, unsigned Width, BitAction Action, Name Summary, Name Section>
struct BitTest {
  static constexpr std::array rules{
      Rule{"index-wraps", RuleKind::edge, "In a register, the index is taken modulo the width.",
           [](const Situation& s) { return s.in[1] >= Width; }, these_bits<ones(Width), cf>},
      Rule{"undefined-flags", RuleKind::undefined,
           "Only CF is defined by both vendors. Zen 3 and Skylake keep the other flags.", always,
           these_bits<0, status_flags & ~cf>}};
  static constexpr Form form = x86_form({.name = FormName,
                                         .summary = Summary,
                                         .operands = {{"reg", 64}, {"index", 64, Role::position}},
                                         .width = Width,
                                         .only_flags = Action == BitAction::none,
                                         .section = Section,
                                         .rules = rules});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::bit_test<Width, Action>(in[0], in[1], in.flags, profile);
  }
};

template <Name FormName, unsigned Width>
struct Bt
    : BitTest<FormName, Width, BitAction::none, "copy a bit to CF, writing no register", "BT"> {};

template <Name FormName, unsigned Width>
struct Bts : BitTest<FormName, Width, BitAction::set, "copy a bit to CF, then set it", "BTS"> {};

template <Name FormName, unsigned Width>
struct Btr : BitTest<FormName, Width, BitAction::reset, "copy a bit to CF, then clear it", "BTR"> {
};

template <Name FormName, unsigned Width>
struct Btc
    : BitTest<FormName, Width, BitAction::complement, "copy a bit to CF, then flip it", "BTC"> {};

using BitTestRows =
    Rows<Bt<"bt.16", 16>, Bt<"bt.32", 32>, Bt<"bt.64", 64>, Bts<"bts.16", 16>, Bts<"bts.32", 32>,
         Bts<"bts.64", 64>, Btr<"btr.16", 16>, Btr<"btr.32", 32>, Btr<"btr.64", 64>,
         Btc<"btc.16", 16>, Btc<"btc.32", 32>, Btc<"btc.64", 64>>;

}  // namespace bitoracle::x86
