// SGXT: extend the low bits of a word.
#pragma once

#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

template <Mode How, bool Signed>
struct Sgxt {
  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W a, W n) {
    const W kept = low_mask(amount<How, 32>(n));
    const W sign = Signed ? kept ^ (kept >> 1) : W(0);
    return result<32>(((a & kept) ^ sign) - sign);
  }

  static constexpr Form form = sass_form(
      {.summary = Signed ? "sign-extend the low n bits of a" : "zero-extend the low n bits of a",
       .operands = {{"a", 32}, {"n", 32, Role::count}},
       .diagram = Diagram::moved_bits,
       .rules = {{"count-zero", RuleKind::edge, "An n of 0 gives 0.",
                  [](const Situation& s) { return s.in[1] == 0; }},
                 amount_rule<How, 32, 1>}});
};

using SgxtRows =
    Rows<Row<"sass.sgxt", Sgxt<Mode::clamp, true>>, Row<"sass.sgxt.u32", Sgxt<Mode::clamp, false>>,
         Row<"sass.sgxt.w", Sgxt<Mode::wrap, true>>,
         Row<"sass.sgxt.w.u32", Sgxt<Mode::wrap, false>>>;

// An unsigned T gives .U32.
template <Mode How = Mode::clamp, IntegerOf<32> T>
BITORACLE_FN Result<std::uint32_t> sgxt(T a, std::uint32_t n) {
  return to_result<std::uint32_t>(Sgxt<How, std::is_signed_v<T>>::evaluate(to_word(a), to_word(n)));
}

}  // namespace bitoracle::sass
