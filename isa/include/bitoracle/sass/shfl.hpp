// SHFL: read another lane's register.
#pragma once

#include <bitoracle/ptx/shfl.hpp>
#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

enum class ShflMode { up, down, bfly, idx };

template <Name FormName, ShflMode Which, Name Summary>
struct Shfl {
  template <Word W>
  static constexpr OutcomeOf<W> evaluate(Lanes<W> warp, unsigned lane) {
    const W b = warp[lane][1] & 31;
    const W c = warp[lane][2];
    const W segment = (c >> 8) & lane;
    const W within = ~(c >> 8) & 31;
    const W bound = segment | (c & within);
    const W wanted = Which == ShflMode::up     ? lane - b
                     : Which == ShflMode::down ? lane + b
                     : Which == ShflMode::bfly ? lane ^ b
                                               : segment | (b & within);
    const W is_outside = Which == ShflMode::up ? is_less(W(31), wanted) | is_less(wanted, bound)
                                               : is_less(bound, wanted);
    return {read_lane(warp, 0, select(is_outside, lane, wanted)), ones(32), ~is_outside & 1, 1};
  }

  static constexpr Form form = sass_form(
      {.name = FormName,
       .summary = Summary,
       .operands = {{"a", 32},
                    {"b", 32, Role::position},
                    {"c", 32, Role::selector, 0x1f1f, ptx::usual_shfl_groups}},
       .across_warp = true,
       .has_predicate = true,
       .diagram = Diagram::source_lanes,
       .rules = {{"source-out-of-range", RuleKind::edge,
                  "A lane whose source is past the limit gets its own a, and a false predicate.",
                  [](const Situation& s) { return s.out.flags == 0; }},
                 {"low-five-bits", RuleKind::edge, "Only the low five bits of b are read.",
                  [](const Situation& s) { return s.in[1] > 31; }}},
       .remark =
           "There is no member mask: a case has all 32 lanes active. Bits 0 to 4 of c are the "
           "limit, and bits 8 to 12 mark the bits of a lane's index that stay fixed."});
};

using ShflRows = Rows<
    Shfl<"sass.shfl.up", ShflMode::up, "read a from the lane b below">,
    Shfl<"sass.shfl.down", ShflMode::down, "read a from the lane b above">,
    Shfl<"sass.shfl.bfly", ShflMode::bfly, "read a from the lane whose index differs by xor b">,
    Shfl<"sass.shfl.idx", ShflMode::idx, "read a from lane b of this lane's segment">>;

}  // namespace bitoracle::sass
