// shfl.sync: read another lane's register.
#pragma once

#include <bitoracle/ptx/family.hpp>

namespace bitoracle::ptx {

enum class ShflMode { up, down, bfly, idx };

template <Word W>
struct SourceLane {
  W lane;
  W in_range;  // the predicate; when false, `lane` is the caller's own
};

// Bits 0 to 4 of c are the limit, and bits 8 to 12 mark the lane-index bits that stay fixed within
// a segment.
template <Word W>
BITORACLE_FN SourceLane<W> source_lane(ShflMode mode, W own, W b, W c) {
  const W step = b & 31;
  const W fixed = (c >> 8) & 31;
  const W limit = select(fixed, own, c & 31);
  const W source = mode == ShflMode::up     ? own - step
                   : mode == ShflMode::down ? own + step
                   : mode == ShflMode::bfly ? own ^ step
                                            : select(fixed, own, step);
  const W in_range = ~(mode == ShflMode::up ? is_less(own, limit + step) : is_less(limit, source));
  return {select(in_range, source, own), in_range};
}

// Groups of 32 lanes down to 1, with the limit at either end.
inline constexpr auto usual_shfl_groups = std::to_array<std::uint64_t>(
    {0x1f, 0, 0x101f, 0x1000, 0x181f, 0x1800, 0x1c1f, 0x1c00, 0x1e1f, 0x1e00, 0x1f1f, 0x1f00});

template <Name FormName, ShflMode Mode, Name Summary>
struct Shfl {
  template <class Lane, Word W = typename Lane::Value>
  static constexpr OutcomeOf<W> evaluate(const Lane& lane) {
    const W members = lane[3];
    const SourceLane<W> source = source_lane(Mode, lane.index(), lane[1], lane[2]);
    const W defined = is_set(members, lane.index()) & is_set(members, source.lane) &
                      is_zero(members & lane.lanes_unlike(3));
    return {lane.read(0, source.lane) & defined, defined & ones(32), source.in_range & defined & 1,
            defined & 1};
  }

  static constexpr Rules rules{
      {"source-out-of-range", RuleKind::edge,
       "A lane whose source is past the limit gets its own a, and a false predicate.",
       [](const Situation& s) { return s.out.defined != 0 && s.out.flags == 0; }},
      {"low-five-bits", RuleKind::edge, "Only the low five bits of b are read.",
       [](const Situation& s) { return s.in[1] > 31; }},
      {"not-a-member", RuleKind::undefined,
       "A lane's outputs are undefined unless it and its source are in members, and all of "
       "those lanes pass the same members.",
       [](const Situation& s) { return s.out.defined == 0; }}};

  static constexpr Form form = ptx_form(
      {.name = FormName,
       .summary = Summary,
       .operands = {{"a", 32},
                    {"b", 32, Role::position},
                    {"c", 32, Role::selector, 0x1f1f, usual_shfl_groups},
                    {"members", 32, Role::members}},
       .width = 32,
       .across_warp = true,
       .has_predicate = true,
       .needs = {.ptx = 60, .sm = 30},
       .section = "Data Movement and Conversion Instructions: shfl.sync",
       .diagram = Diagram::source_lanes,
       .rules = rules,
       .remark = Mode == ShflMode::up ? "For groups of w lanes, c is (32 - w) << 8."
                                      : "For groups of w lanes, c is ((32 - w) << 8) | 31."});
};

using ShflRows = Rows<
    Shfl<"shfl.sync.up.b32", ShflMode::up, "read a from the lane b below">,
    Shfl<"shfl.sync.down.b32", ShflMode::down, "read a from the lane b above">,
    Shfl<"shfl.sync.bfly.b32", ShflMode::bfly, "read a from the lane whose index differs by xor b">,
    Shfl<"shfl.sync.idx.b32", ShflMode::idx, "read a from lane b of this lane's segment">>;

struct ShflSource {
  std::uint32_t lane;
  bool in_range;
};

// Which lane a caller reads.
BITORACLE_FN ShflSource shfl_source(ShflMode mode, std::uint32_t lane, std::uint32_t b,
                                    std::uint32_t c) {
  const auto source = source_lane<Scalar>(mode, lane & 31, b, c);
  return {static_cast<std::uint32_t>(source.lane.bits()), source.in_range.bits() != 0};
}

}  // namespace bitoracle::ptx
