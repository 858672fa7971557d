// v_bcnt and v_mbcnt: count set bits, or those of the lower lanes, and add.
#pragma once

#include <bitoracle/amd/family.hpp>

namespace bitoracle::amd {

struct Bcnt {
  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W a, W addend) {
    return result<32>(count_ones<32>(a) + addend);
  }

  static constexpr Form form = amd_form(family, {.summary = "count the set bits of a, and add",
                                                 .operands = {{"a", 32}, {"addend", 32}},
                                                 .diagram = Diagram::set_bits});
};

// The mask has a bit for each of 32 lanes, from lane `First` on.
template <unsigned First, Word W>
BITORACLE_FN OutcomeOf<W> count_lower_lanes(W mask, W addend, W lane) {
  return Bcnt::evaluate(mask & low_mask(lane - minimum(lane, First)), addend);
}

template <unsigned First, unsigned LaneCount>
struct Mbcnt {
  template <class Lane, Word W = typename Lane::Value>
  static constexpr OutcomeOf<W> evaluate(const Lane& lane) {
    return count_lower_lanes<First>(lane[0], lane[1], lane.index());
  }

  static constexpr Form form = amd_form(
      LaneCount == 32 ? in_wave32 : family,
      {.summary = First == 0 ? "count the mask's bits for lower lanes among 0 to 31, and add"
                             : "count the mask's bits for lower lanes among 32 to 63, and add",
       .operands = {{"mask", 32}, {"addend", 32}},
       .across_warp = true,
       .intrinsic = LaneCount == 32 ? ""
                    : First == 0    ? "__builtin_amdgcn_mbcnt_lo"
                                    : "__builtin_amdgcn_mbcnt_hi",
       .diagram = Diagram::set_bits_below_lane,
       .remark = LaneCount == 32 ? "A wave of 32 lanes needs RDNA." : ""});
};

using BcntRows = Rows<Row<"amd.v_bcnt_u32_b32", Bcnt>, Row<"amd.v_mbcnt_lo_u32_b32", Mbcnt<0, 64>>,
                      Row<"amd.v_mbcnt_lo_u32_b32.wave32", Mbcnt<0, 32>>,
                      Row<"amd.v_mbcnt_hi_u32_b32", Mbcnt<32, 64>>,
                      Row<"amd.v_mbcnt_hi_u32_b32.wave32", Mbcnt<32, 32>>>;

BITORACLE_OBJECT RowFunction<Bcnt> v_bcnt_u32_b32{};

// In one lane. There is none above 63.
template <unsigned First>
BITORACLE_FN Result<std::uint32_t> mbcnt_in_lane(std::uint32_t mask, std::uint32_t addend,
                                                 unsigned lane) {
  if (lane >= max_lanes) return {0, 0};
  return to_result<std::uint32_t>(count_lower_lanes<First, Scalar>(mask, addend, lane));
}

BITORACLE_FN auto v_mbcnt_lo_u32_b32(std::uint32_t mask, std::uint32_t addend, unsigned lane) {
  return mbcnt_in_lane<0>(mask, addend, lane);
}

BITORACLE_FN auto v_mbcnt_hi_u32_b32(std::uint32_t mask, std::uint32_t addend, unsigned lane) {
  return mbcnt_in_lane<32>(mask, addend, lane);
}

}  // namespace bitoracle::amd
