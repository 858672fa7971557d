// bsr and bsf: the index of the highest or the lowest set bit.
#pragma once

#include <bitoracle/x86/registers.hpp>

namespace bitoracle::x86 {

enum class End { top, bottom };

namespace model {

template <unsigned Width, End From, Word W>
BITORACLE_FN OutcomeOf<W> bit_scan(W wide_source, W dest, W incoming, Profile profile) {
  const W source = wide_source & ones(Width);
  const W empty = is_zero(source);
  const W index = From == End::top ? bit_length<Width>(source) - 1 : trailing_zeros<Width>(source);

  Flags<W> flags(incoming);
  if (profile == Profile::amd_zen3) flags.keep(status_flags);
  if (profile == Profile::intel_skylake) {
    flags.clear(status_flags);
    flags.set(pf, has_even_low_byte(index & ~empty));
  }
  flags.set(zf, empty);

  const bool upper_half_in_doubt = Width == 32 && profile != Profile::amd_zen3;
  return flags.with_register(select(empty, dest, write_register<Width>(dest, index)),
                             upper_half_in_doubt ? ~empty | ones(32) : W(ones(64)));
}

}  // namespace model

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome bsr(std::uint64_t source, std::uint64_t dest = 0,
                                              std::uint64_t flags = 0,
                                              Profile profile = Profile::portable) {
  return to_outcome(model::bit_scan<Width, End::top, Scalar>(source, dest, flags, profile));
}

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome bsf(std::uint64_t source, std::uint64_t dest = 0,
                                              std::uint64_t flags = 0,
                                              Profile profile = Profile::portable) {
  return to_outcome(model::bit_scan<Width, End::bottom, Scalar>(source, dest, flags, profile));
}

template <Name FormName, unsigned Width, End From>
struct BitScan {
  static constexpr std::array rules{
      Rule{"zero-source", Width == 32 ? RuleKind::undefined : RuleKind::edge,
           Width == 32 ? "A source of 0 sets ZF and keeps the low half of the destination. The "
                         "upper half is undefined: Zen 3 keeps it, and older CPUs may clear it."
                       : "A source of 0 sets ZF and keeps the destination.",
           source_is_zero, these_bits<ones(64), zf>},
      Rule{"undefined-flags", RuleKind::undefined,
           "Only ZF is defined. Zen 3 keeps the other flags. Skylake clears them, but for PF.",
           always, these_bits<0, status_flags & ~zf>},
      Rule{"parity-of-result", RuleKind::erratum,
           "Intel's manual sets PF by the source. Its silicon sets it by the result, and to 1 on a "
           "source of 0.",
           always, these_bits<0, pf>}};
  static constexpr Form form = x86_form(
      {.name = FormName,
       .summary = From == End::top ? "index of the highest set bit" : "index of the lowest set bit",
       .operands = {{"source", 64}},
       .width = Width,
       .takes_dest = true,
       .section = From == End::top ? "BSR" : "BSF",
       .rules = rules});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::bit_scan<Width, From>(in[0], in.dest, in.flags, profile);
  }
};

using BitScanRows = Rows<BitScan<"bsr.16", 16, End::top>, BitScan<"bsr.32", 32, End::top>,
                         BitScan<"bsr.64", 64, End::top>, BitScan<"bsf.16", 16, End::bottom>,
                         BitScan<"bsf.32", 32, End::bottom>, BitScan<"bsf.64", 64, End::bottom>>;

}  // namespace bitoracle::x86
