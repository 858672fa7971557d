// shfl.sync: read another lane's register.
#pragma once

#include <bitoracle/row.hpp>

namespace bitoracle::ptx {

enum class ShflMode { up, down, bfly, idx };

struct ShflSource {
  std::uint32_t lane;
  bool in_range;  // the predicate; when false, `lane` is the caller's own
};

// Which lane a caller reads. Bits 0 to 4 of c are the limit, and bits 8 to 12 mark the lane-index
// bits that stay fixed within a segment.
BITORACLE_FN ShflSource shfl_source(ShflMode mode, std::uint32_t lane, std::uint32_t b,
                                    std::uint32_t c) {
  const int own = static_cast<int>(lane & 31);
  const int step = static_cast<int>(b & 31);
  const int fixed = static_cast<int>((c >> 8) & 31);
  const auto in_segment = [&](int index) { return (own & fixed) | (index & ~fixed); };
  const int limit = in_segment(static_cast<int>(c & 31));
  const int source = mode == ShflMode::up     ? own - step
                     : mode == ShflMode::down ? own + step
                     : mode == ShflMode::bfly ? own ^ step
                                              : in_segment(step);
  const bool in_range = mode == ShflMode::up ? source >= limit : source <= limit;
  return {static_cast<std::uint32_t>(in_range ? source : own), in_range};
}

// Groups of 32 lanes down to 1, with the limit at either end.
inline constexpr auto usual_shfl_groups = std::to_array<std::uint64_t>(
    {0x1f, 0, 0x101f, 0x1000, 0x181f, 0x1800, 0x1c1f, 0x1c00, 0x1e1f, 0x1e00, 0x1f1f, 0x1f00});

template <Name FormName, ShflMode Mode, Name Summary>
struct Shfl {
  static constexpr std::array rules{
      Rule{"source-out-of-range", RuleKind::edge,
           "A lane whose source is past the limit gets its own a, and a false predicate.",
           [](const Situation& s) { return s.out.defined != 0 && s.out.flags == 0; }},
      Rule{"low-five-bits", RuleKind::edge, "Only the low five bits of b are read.",
           [](const Situation& s) { return s.in[1] > 31; }},
      Rule{"not-a-member", RuleKind::undefined,
           "A lane's outputs are undefined unless it and its source are in members, and all of "
           "those lanes pass the same members.",
           [](const Situation& s) { return s.out.defined == 0; }}};
  static constexpr Form form{.name = FormName,
                             .family = Family::ptx,
                             .summary = Summary,
                             .operands = {{"a", 32},
                                          {"b", 32, Role::position},
                                          {.name = "c",
                                           .width = 32,
                                           .role = Role::selector,
                                           .selecting_bits = 0x1f1f,
                                           .usual_selectors = usual_shfl_groups},
                                          {"members", 32, Role::members}},
                             .width = 32,
                             .result_width = 32,
                             .across_warp = true,
                             .has_predicate = true,
                             .needs = {.ptx = 60, .sm = 30},
                             .section = "Data Movement and Conversion Instructions: shfl.sync",
                             .rules = rules,
                             .remark = Mode == ShflMode::up
                                           ? "For groups of w lanes, c is (32 - w) << 8."
                                           : "For groups of w lanes, c is ((32 - w) << 8) | 31."};

  static constexpr Outcome evaluate_lane(WarpInputs warp, unsigned lane, Profile) {
    const auto [a, b, c, members] = warp[lane].operands;
    const ShflSource source =
        shfl_source(Mode, lane, static_cast<std::uint32_t>(b), static_cast<std::uint32_t>(c));
    std::uint64_t agreeing = 0;
    for (unsigned other = 0; other < warp_size; ++other) {
      agreeing |= std::uint64_t{warp[other][3] == members} << other;
    }
    const bool both_take_part = ((members >> lane) & (members >> source.lane) & 1) != 0;
    if (!both_take_part || (members & ~agreeing) != 0) return {};
    return {warp[source.lane][0], ones(32), source.in_range, 1};
  }
};

using ShflRows = Rows<
    Shfl<"shfl.sync.up.b32", ShflMode::up, "read a from the lane b below">,
    Shfl<"shfl.sync.down.b32", ShflMode::down, "read a from the lane b above">,
    Shfl<"shfl.sync.bfly.b32", ShflMode::bfly, "read a from the lane whose index differs by xor b">,
    Shfl<"shfl.sync.idx.b32", ShflMode::idx, "read a from lane b of this lane's segment">>;

}  // namespace bitoracle::ptx
