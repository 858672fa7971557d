// lzcnt and tzcnt: count leading or trailing zeros.
#pragma once

#include <bitoracle/x86/bsr_bsf.hpp>

namespace bitoracle::x86 {

namespace model {

template <unsigned Width, End From, Word W>
BITORACLE_FN OutcomeOf<W> count_zeros(W wide_source, W dest, W incoming, Profile profile) {
  if (profile == Profile::x86_no_lzcnt)
    return bit_scan<Width, From>(wide_source, dest, incoming, Profile::portable);
  const W source = wide_source & ones(Width);
  const W count = From == End::top ? leading_zeros<Width>(source) : trailing_zeros<Width>(source);

  Flags<W> flags(incoming);
  flags.set(cf, is_zero(source));
  flags.set(zf, is_zero(count));
  if (profile == Profile::amd_zen3) {
    flags.clear(sf | af | pf);
    flags.keep(of);
  }
  return flags.with_register(write_register<Width>(dest, count));
}

}  // namespace model

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome lzcnt(std::uint64_t source, std::uint64_t dest = 0,
                                                std::uint64_t flags = 0,
                                                Profile profile = Profile::portable) {
  return to_outcome(model::count_zeros<Width, End::top, Scalar>(source, dest, flags, profile));
}

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome tzcnt(std::uint64_t source, std::uint64_t dest = 0,
                                                std::uint64_t flags = 0,
                                                Profile profile = Profile::portable) {
  return to_outcome(model::count_zeros<Width, End::bottom, Scalar>(source, dest, flags, profile));
}

template <Name FormName, unsigned Width, End From>
struct CountZeros {
  static constexpr bool leading = From == End::top;
  static constexpr std::array rules{
      Rule{"zero-source", RuleKind::edge,
           "With the CPU feature, a source of 0 gives the width and sets CF.", source_is_zero,
           these_bits<ones(Width), cf>},
      Rule{"undefined-flags", RuleKind::undefined,
           "OF, SF, AF and PF are undefined. Zen 3 keeps OF and clears the others.", always,
           these_bits<0, of | sf | af | pf>}};
  static constexpr auto alias_rules = with_rules_if<true>(
      std::array{Rule{"runs-as-bit-scan", RuleKind::edge,
                      leading ? "Without the CPU feature, these bytes run as bsr."
                              : "Without the CPU feature, these bytes run as bsf."}},
      BitScan<FormName, Width, From>::rules);
  static constexpr Form form = x86_form(
      {.name = FormName,
       .summary = leading ? "count leading zeros" : "count trailing zeros",
       .operands = {{"source", 64}},
       .width = Width,
       .takes_dest = true,
       .needs = {.cpu_feature = leading ? "LZCNT" : "BMI1"},
       .section = leading ? "LZCNT" : "TZCNT",
       .rules = rules,
       .alias_rules = alias_rules,
       .remark =
           leading ? "A CPU without the feature silently runs bsr: see the profile x86-no-lzcnt."
                   : "A CPU without the feature silently runs bsf: see the profile x86-no-lzcnt."});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::count_zeros<Width, From>(in[0], in.dest, in.flags, profile);
  }
};

using CountZerosRows =
    Rows<CountZeros<"lzcnt.16", 16, End::top>, CountZeros<"lzcnt.32", 32, End::top>,
         CountZeros<"lzcnt.64", 64, End::top>, CountZeros<"tzcnt.16", 16, End::bottom>,
         CountZeros<"tzcnt.32", 32, End::bottom>, CountZeros<"tzcnt.64", 64, End::bottom>>;

}  // namespace bitoracle::x86
