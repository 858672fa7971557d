// FLO: find the leading one.
#pragma once

#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

template <bool Signed, bool AsShift>
struct Flo {
  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W a) {
    const W searched = Signed ? select(is_set(a, 31), a ^ ones(32), a) : a;
    const W zeros = leading_zeros<32>(searched);
    return result<32>((AsShift ? zeros : 31 - zeros) | is_zero(searched));
  }

  static constexpr Form form = sass_form(
      {.summary = AsShift ? "31 minus the index of the highest non-sign bit"
                          : "index of the highest non-sign bit",
       .operands = {{"a", 32}},
       .diagram = Signed ? Diagram::scan_past_sign : Diagram::scan_from_top,
       .rules = {{"not-found", RuleKind::edge,
                  Signed ? "0 and -1 give 0xffffffff." : "0 gives 0xffffffff.", finds_nothing}},
       .remark =
           Signed ? "A negative input is complemented first, so the search is for a 0." : ""});
};

using FloRows = Rows<Row<"sass.flo", Flo<true, false>>, Row<"sass.flo.u32", Flo<false, false>>,
                     Row<"sass.flo.sh", Flo<true, true>>, Row<"sass.flo.u32.sh", Flo<false, true>>>;

// An unsigned T gives .U32.
template <IntegerOf<32> T>
BITORACLE_FN Result<std::uint32_t> flo(T a) {
  return to_result<std::uint32_t>(Flo<std::is_signed_v<T>, false>::evaluate(to_word(a)));
}

template <IntegerOf<32> T>
BITORACLE_FN Result<std::uint32_t> flo_sh(T a) {
  return to_result<std::uint32_t>(Flo<std::is_signed_v<T>, true>::evaluate(to_word(a)));
}

}  // namespace bitoracle::sass
