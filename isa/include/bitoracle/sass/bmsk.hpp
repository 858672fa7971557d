// BMSK: make a run of ones.
#pragma once

#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

template <Mode How>
struct Bmsk {
  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W pos, W len) {
    const W start = amount<How, 32>(pos);
    return result<32>(low_mask(start + amount<How, 32>(len)) & ~low_mask(start));
  }

  static constexpr Form form =
      sass_form({.summary = "a mask of len ones from bit pos, cut at bit 31",
                 .operands = {{"pos", 32, Role::position}, {"len", 32, Role::length}},
                 .rules = {{How == Mode::wrap ? "amounts-wrap" : "amounts-clamp", RuleKind::edge,
                            How == Mode::wrap
                                ? "pos and len are taken modulo 32, so a len of 32 gives 0."
                                : "A pos of 32 or more gives 0, and such a len fills to the top.",
                            [](const Situation& s) { return (s.in[0] | s.in[1]) >= 32; }}}});
};

using BmskRows = Rows<Row<"sass.bmsk", Bmsk<Mode::clamp>>, Row<"sass.bmsk.w", Bmsk<Mode::wrap>>>;

template <Mode How = Mode::clamp>
BITORACLE_FN Result<std::uint32_t> bmsk(std::uint32_t pos, std::uint32_t len) {
  return to_result<std::uint32_t>(Bmsk<How>::template evaluate<Scalar>(pos, len));
}

}  // namespace bitoracle::sass
