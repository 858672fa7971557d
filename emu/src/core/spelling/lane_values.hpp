// A register's value in a pasted line, which may differ from lane to lane.
#pragma once

#include <bitoracle/detail/spelling.hpp>

namespace bitoracle::spelling {

using LaneValues = std::vector<std::uint64_t>;  // one for all lanes, or one for each

// What may stand after "NAME=": a number, a special register or a list of 32.
LaneValues read_lane_values(std::string_view text, unsigned width, std::string_view what);

// The line's lanes, widened to a warp if the values need that.
std::vector<Inputs>& lanes_for(SpelledLine& spelled, const LaneValues& values);

// Gives the line its next operand.
void add_source(SpelledLine& spelled, std::string_view written, std::string_view given,
                const LaneValues& values);

}  // namespace bitoracle::spelling
