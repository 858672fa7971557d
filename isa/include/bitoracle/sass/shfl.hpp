// SHFL: read another lane's register.
#pragma once

#include <bitoracle/ptx/shfl.hpp>
#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

enum class ShflMode { up, down, bfly, idx };

template <Name FormName, ShflMode Which, Name Summary>
struct Shfl {
  template <class Lane, Word W = typename Lane::Value>
  static constexpr OutcomeOf<W> evaluate(const Lane& lane) {
    const W own = lane.index();
    const W b = lane[1] & 31;
    const W c = lane[2];
    const W segment = (c >> 8) & own;
    const W within = ~(c >> 8) & 31;
    const W bound = segment | (c & within);
    const W wanted = Which == ShflMode::up     ? own - b
                     : Which == ShflMode::down ? own + b
                     : Which == ShflMode::bfly ? own ^ b
                                               : segment | (b & within);
    const W is_outside = Which == ShflMode::up ? is_less(W(31), wanted) | is_less(wanted, bound)
                                               : is_less(bound, wanted);
    return {lane.read(0, select(is_outside, own, wanted)), ones(32), ~is_outside & 1, 1};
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
