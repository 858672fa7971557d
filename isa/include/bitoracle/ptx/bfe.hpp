// bfe: extract a bit field.
#pragma once

#include <bitoracle/ptx/amounts.hpp>

namespace bitoracle::ptx {

namespace model {

template <unsigned Width, bool Signed, Word W>
BITORACLE_FN OutcomeOf<W> bfe(W a, W pos, W len, Profile profile) {
  const Field<W> field = read_field<Width>(pos, len, profile);
  const W inside = low_mask(field.len) & (ones(Width) >> field.pos);
  const W top = minimum(field.pos + field.len - 1, Width - 1);
  const W fill = Signed ? is_set(a, top) & ~is_zero(field.len) : W(0);
  return result<Width>(select(inside, a >> field.pos, fill), field.is_defined);
}

}  // namespace model

// A signed T gives bfe.s32 or bfe.s64.
template <IntegerOf<32, 64> T>
BITORACLE_FN auto bfe(T a, std::uint32_t pos, std::uint32_t len,
                      Profile profile = Profile::portable) {
  return to_result<T>(
      model::bfe<width_of<T>, std::is_signed_v<T>, Scalar>(to_word(a), pos, len, profile));
}

inline constexpr std::array bfe_s32_faults{Rule{
    "sign-fill-always-ones", RuleKind::compiler_fault,
    "With a literal position of 32 or more, NVIDIA's optimiser gives 0xffffffff whatever the sign.",
    [](const Situation& s) {
      return (s.in[1] & 0xff) >= 32 && (s.in[2] & 0xff) != 0 && s.out.value == 0xffffffff;
    }}};

template <Name FormName, unsigned Width, bool Signed>
struct Bfe {
  static constexpr std::array common_rules{
      Rule{"empty-field", RuleKind::edge, "A length of 0 gives 0.",
           [](const Situation& s) { return s.out.defined != 0 && (s.in[2] & 0xff) == 0; }},
      Rule{"past-the-top", RuleKind::edge,
           Signed ? "Field bits above the top of a repeat its top bit."
                  : "Field bits above the top of a read 0.",
           [](const Situation& s) {
             const std::uint64_t len = s.in[2] & 0xff;
             return s.out.defined != 0 && len != 0 && (s.in[1] & 0xff) + len > Width;
           },
           [](const Situation& s) {
             return OutputBits{~(Scalar(ones(Width)) >> (s.in[1] & 0xff)).bits(), 0};
           }},
      large_field_rule<Width, 1>};
  static constexpr auto rules =
      with_rules_if<(Width == 32 && Signed)>(common_rules, bfe_s32_faults);
  static constexpr Form form{
      .name = FormName,
      .family = Family::ptx,
      .summary = Signed ? "extract a bit field and sign-extend it"
                        : "extract a bit field and zero-extend it",
      .operands = {{"a", Width}, {"pos", 32, Role::position}, {"len", 32, Role::length}},
      .width = Width,
      .result_width = Width,
      .needs = {.ptx = 20, .sm = 20},
      .section = "Integer Arithmetic Instructions: bfe",
      .rules = rules};

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile profile) {
    return model::bfe<Width, Signed>(in[0], in[1], in[2], profile);
  }
};

using BfeRows = Rows<Bfe<"bfe.u32", 32, false>, Bfe<"bfe.s32", 32, true>, Bfe<"bfe.u64", 64, false>,
                     Bfe<"bfe.s64", 64, true>>;

}  // namespace bitoracle::ptx
