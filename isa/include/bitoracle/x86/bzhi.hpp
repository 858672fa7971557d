// bzhi: clear the bits from an index up.
#pragma once

#include <bitoracle/x86/registers.hpp>

namespace bitoracle::x86 {

namespace model {

template <unsigned Width, Word W>
BITORACLE_FN OutcomeOf<W> bzhi(W source, W index, Profile profile) {
  return bmi_result<Width>(source & low_mask(index & 0xff), ~is_less(index & 0xff, Width), profile);
}

}  // namespace model

template <unsigned Width>
requires VexSize<Width> BITORACLE_FN Outcome bzhi(std::uint64_t source, std::uint64_t index,
                                                  Profile profile = Profile::portable) {
  return to_outcome(model::bzhi<Width, Scalar>(source, index, profile));
}

template <Name FormName, unsigned Width>
struct Bzhi {
  static constexpr std::array rules{
      Rule{"index-past-the-top", RuleKind::erratum,
           "An index of the width or more passes the source whole and sets CF. The manual's prose "
           "wrongly has it saturate at width - 1.",
           [](const Situation& s) { return (s.in[1] & 0xff) >= Width; },
           these_bits<ones(Width), cf>},
      Rule{"low-byte-only", RuleKind::edge, "Only the low byte of the index is read.",
           [](const Situation& s) { return s.in[1] > 0xff; }},
      bmi_flags_rule};
  static constexpr Form form =
      x86_form({.name = FormName,
                .summary = "clear the bits from index up",
                .operands = {{"source", 64}, {"index", 64, Role::position}},
                .width = Width,
                .takes_dest = true,
                .needs = {.cpu_feature = "BMI2"},
                .section = "BZHI",
                .rules = rules});

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::bzhi<Width>(in[0], in[1], profile);
  }
};

using BzhiRows = Rows<Bzhi<"bzhi.32", 32>, Bzhi<"bzhi.64", 64>>;

}  // namespace bitoracle::x86
