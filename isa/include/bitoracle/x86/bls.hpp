// blsi, blsr and blsmsk: operations on the lowest set bit.
#pragma once

#include <bitoracle/x86/registers.hpp>

namespace bitoracle::x86 {

enum class LowestBit { isolate, reset, mask_through };

namespace model {

template <unsigned Width, LowestBit Action, Word W>
BITORACLE_FN OutcomeOf<W> lowest_bit(W source, Profile profile) {
  const W empty = is_zero(source & ones(Width));
  if (Action == LowestBit::isolate)
    return bmi_result<Width>(source & (0 - source), ~empty, profile);
  if (Action == LowestBit::reset) return bmi_result<Width>(source & (source - 1), empty, profile);
  return bmi_result<Width>(source ^ (source - 1), empty, profile);
}

}  // namespace model

template <unsigned Width>
requires VexSize<Width> BITORACLE_FN Outcome blsi(std::uint64_t source,
                                                  Profile profile = Profile::portable) {
  return to_outcome(model::lowest_bit<Width, LowestBit::isolate, Scalar>(source, profile));
}

template <unsigned Width>
requires VexSize<Width> BITORACLE_FN Outcome blsr(std::uint64_t source,
                                                  Profile profile = Profile::portable) {
  return to_outcome(model::lowest_bit<Width, LowestBit::reset, Scalar>(source, profile));
}

template <unsigned Width>
requires VexSize<Width> BITORACLE_FN Outcome blsmsk(std::uint64_t source,
                                                    Profile profile = Profile::portable) {
  return to_outcome(model::lowest_bit<Width, LowestBit::mask_through, Scalar>(source, profile));
}

template <Name FormName, unsigned Width, LowestBit Action, Name Summary, Name Section>
struct Bls {
  static constexpr bool isolates = Action == LowestBit::isolate;
  static constexpr std::array rules{
      Rule{"zero-source", isolates ? RuleKind::erratum : RuleKind::edge,
           isolates ? "A source of 0 clears CF and any other sets it. The manual's prose has that "
                      "the wrong way round."
                    : "Only a source of 0 sets CF.",
           source_is_zero, these_bits<0, cf>},
      bmi_flags_rule};
  static constexpr Form form = x86_form({.name = FormName,
                                         .summary = Summary,
                                         .operands = {{"source", 64}},
                                         .width = Width,
                                         .takes_dest = true,
                                         .needs = {.cpu_feature = "BMI1"},
                                         .section = Section,
                                         .rules = rules});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::lowest_bit<Width, Action>(in[0], profile);
  }
};

template <Name FormName, unsigned Width>
struct Blsi : Bls<FormName, Width, LowestBit::isolate, "keep only the lowest set bit", "BLSI"> {};

template <Name FormName, unsigned Width>
struct Blsr : Bls<FormName, Width, LowestBit::reset, "clear the lowest set bit", "BLSR"> {};

template <Name FormName, unsigned Width>
struct Blsmsk : Bls<FormName, Width, LowestBit::mask_through,
                    "ones up to and including the lowest set bit", "BLSMSK"> {};

using BlsRows = Rows<Blsi<"blsi.32", 32>, Blsi<"blsi.64", 64>, Blsr<"blsr.32", 32>,
                     Blsr<"blsr.64", 64>, Blsmsk<"blsmsk.32", 32>, Blsmsk<"blsmsk.64", 64>>;

}  // namespace bitoracle::x86
