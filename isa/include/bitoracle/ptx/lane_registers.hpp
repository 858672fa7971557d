// %laneid and %lanemask_*: special registers, as forms without operands.
#pragma once

#include <bitoracle/ptx/family.hpp>

namespace bitoracle::ptx {

enum class LaneRegister { laneid, lanemask_eq, lanemask_lt, lanemask_le, lanemask_gt, lanemask_ge };

// What the register holds in a lane. There is no lane above 31.
template <Word W>
BITORACLE_FN OutcomeOf<W> held_in_lane(LaneRegister which, W lane) {
  using enum LaneRegister;
  const W below = low_mask(lane);
  const W through = low_mask(lane + 1);
  const W value = which == lanemask_eq   ? through ^ below
                  : which == lanemask_lt ? below
                  : which == lanemask_le ? through
                  : which == lanemask_gt ? ~through
                  : which == lanemask_ge ? ~below
                                         : lane;
  return result<32>(value, is_less(lane, warp_size));
}

BITORACLE_FN Result<std::uint32_t> lane_register(LaneRegister which, std::uint32_t lane) {
  return to_result<std::uint32_t>(held_in_lane<Scalar>(which, lane));
}

template <Name FormName, LaneRegister Which, Name Summary, Name Code>
struct LaneRegisterRow {
  template <class Lane, Word W = typename Lane::Value>
  static constexpr OutcomeOf<W> evaluate(const Lane& lane) {
    return held_in_lane(Which, lane.index());
  }

  static constexpr Form form = ptx_form(
      {.name = FormName,
       .summary = Summary,
       .width = 32,
       .across_warp = true,
       .needs =
           Which == LaneRegister::laneid ? Needs{.ptx = 13, .sm = 10} : Needs{.ptx = 20, .sm = 20},
       .section = "Special Registers",
       .code = Code,
       .remark =
           "It can also stand as an operand of any PTX form, which then runs in all 32 lanes."});
};

using LaneRegisterRows =
    Rows<LaneRegisterRow<"%laneid", LaneRegister::laneid, "the lane's index in its warp",
                         "mov.u32 d, %laneid;">,
         LaneRegisterRow<"%lanemask_eq", LaneRegister::lanemask_eq, "a bit for this lane",
                         "mov.u32 d, %lanemask_eq;">,
         LaneRegisterRow<"%lanemask_lt", LaneRegister::lanemask_lt, "a bit for each lower lane",
                         "mov.u32 d, %lanemask_lt;">,
         LaneRegisterRow<"%lanemask_le", LaneRegister::lanemask_le,
                         "a bit for this and each lower lane", "mov.u32 d, %lanemask_le;">,
         LaneRegisterRow<"%lanemask_gt", LaneRegister::lanemask_gt, "a bit for each higher lane",
                         "mov.u32 d, %lanemask_gt;">,
         LaneRegisterRow<"%lanemask_ge", LaneRegister::lanemask_ge,
                         "a bit for this and each higher lane", "mov.u32 d, %lanemask_ge;">>;

}  // namespace bitoracle::ptx
