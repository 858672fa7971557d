// bswap: reverse the bytes.
#pragma once

#include <bitoracle/x86/registers.hpp>

namespace bitoracle::x86 {

namespace model {

template <unsigned Width, Word W>
BITORACLE_FN OutcomeOf<W> bswap(W reg, W incoming, Profile profile) {
  Flags<W> flags(incoming);
  flags.keep(status_flags);
  if constexpr (Width == 16) {
    const bool measured = profile == Profile::amd_zen3 || profile == Profile::intel_skylake;
    return flags.with_register(reg & ~ones(16), measured ? ones(64) : 0);
  } else {
    return flags.with_register(reverse_groups<Width, 8>(reg & ones(Width)));
  }
}

}  // namespace model

template <unsigned Width>
requires Size<Width> BITORACLE_FN Outcome bswap(std::uint64_t reg, std::uint64_t flags = 0,
                                                Profile profile = Profile::portable) {
  return to_outcome(model::bswap<Width, Scalar>(reg, flags, profile));
}

inline constexpr std::array bswap16_rules{
    Rule{"sixteen-bits", RuleKind::undefined,
         "The 16-bit form leaves the register undefined. Zen 3 and Skylake clear its low word.",
         always, these_bits<ones(64), 0>}};

template <Name FormName, unsigned Width>
struct Bswap {
  static constexpr Form form = x86_form(
      {.name = FormName,
       .summary = "reverse the bytes, keeping the flags",
       .operands = {{"reg", 64}},
       .width = Width,
       .section = "BSWAP",
       .rules = Width == 16 ? bswap16_rules : std::span<const Rule>(),
       .remark =
           Width == 16 ? "Assemblers refuse it; its bytes are 66 0F C8+r. Use rol.16 by 8." : ""});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::bswap<Width>(in[0], in.flags, profile);
  }
};

using BswapRows = Rows<Bswap<"bswap.16", 16>, Bswap<"bswap.32", 32>, Bswap<"bswap.64", 64>>;

}  // namespace bitoracle::x86
