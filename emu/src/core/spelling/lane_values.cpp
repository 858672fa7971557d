#include "spelling/lane_values.hpp"

#include <bitoracle/warp.hpp>

#include <fmt/core.h>

#include "spelling/statement.hpp"
#include "text/number.hpp"

namespace bitoracle::spelling {

LaneValues read_lane_values(std::string_view text, unsigned width, std::string_view what) {
  LaneValues values;
  if (text.starts_with('%')) {
    for (const std::uint64_t value : Warp().apply(text).value)
      values.push_back(Number{text, value}.bits(width, what));
    return values;
  }
  if (!take_mark(text, "{")) return {parse_register_value(text).bits(width, what)};
  while (!take_mark(text, "}")) {
    const std::size_t end = text.find_first_of(" \t,}");
    if (end == std::string_view::npos) throw InputError("a list has no closing '}'");
    values.push_back(parse_register_value(text.substr(0, end)).bits(width, what));
    text = trim(text.substr(end));
    take_mark(text, ",");
  }
  if (values.size() != warp_size) {
    throw InputError(
        fmt::format("a list has one value for each of 32 lanes, not {}", values.size()));
  }
  return values;
}

std::vector<Inputs>& lanes_for(SpelledLine& spelled, const LaneValues& values) {
  std::vector<Inputs>& lanes = spelled.line.lanes;
  if (values.size() > lanes.size()) lanes.resize(values.size(), Inputs(lanes[0]));
  return lanes;
}

void add_source(SpelledLine& spelled, std::string_view written, std::string_view given,
                const LaneValues& values) {
  std::vector<Inputs>& lanes = lanes_for(spelled, values);
  for (std::size_t lane = 0; lane < lanes.size(); ++lane)
    lanes[lane][spelled.operands.size()] = values[lane % values.size()];
  spelled.operands.push_back({std::string(written), std::string(given),
                              values.size() == 1 ? std::optional(values[0]) : std::nullopt});
}

}  // namespace bitoracle::spelling
