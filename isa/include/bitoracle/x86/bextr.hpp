// bextr: extract a bit field.
#pragma once

#include <bitoracle/x86/registers.hpp>

namespace bitoracle::x86 {

namespace model {

template <unsigned Width, Word W>
BITORACLE_FN OutcomeOf<W> bextr(W source, W control, Profile profile) {
  const W value = ((source & ones(Width)) >> (control & 0xff)) & low_mask((control >> 8) & 0xff);
  Flags<W> flags(0);
  flags.set(zf, is_zero(value));
  flags.clear(cf | of);
  if (profile == Profile::amd_zen3) {
    flags.set(af, ones(64));
    flags.clear(sf);
    flags.set(pf, has_even_low_byte(value));
  }
  return flags.with_register(value);
}

}  // namespace model

template <unsigned Width>
requires VexSize<Width> BITORACLE_FN Outcome bextr(std::uint64_t source, std::uint64_t control,
                                                   Profile profile = Profile::portable) {
  return to_outcome(model::bextr<Width, Scalar>(source, control, profile));
}

template <Name FormName, unsigned Width>
struct Bextr {
  static constexpr std::array rules{
      Rule{"past-the-top", RuleKind::edge, "Field bits above the operand size read 0.",
           [](const Situation& s) { return (s.in[1] & 0xff) + ((s.in[1] >> 8) & 0xff) > Width; },
           these_bits<ones(64), zf>},
      Rule{"undefined-flags", RuleKind::undefined,
           "AF, SF and PF are undefined. Zen 3 sets AF, clears SF and sets PF by the result.",
           always, these_bits<0, af | sf | pf>}};
  static constexpr Form form =
      x86_form({.name = FormName,
                .summary = "extract a bit field: byte 0 of control is its start, byte 1 its length",
                .operands = {{"source", 64}, {"control", 64, Role::field}},
                .width = Width,
                .takes_dest = true,
                .needs = {.cpu_feature = "BMI1"},
                .section = "BEXTR",
                .rules = rules});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::bextr<Width>(in[0], in[1], profile);
  }
};

using BextrRows = Rows<Bextr<"bextr.32", 32>, Bextr<"bextr.64", 64>>;

}  // namespace bitoracle::x86
