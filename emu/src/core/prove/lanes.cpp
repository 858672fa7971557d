// Running a formula on SIMD lanes: at edge cases, or at every input.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "batch/kernel.hpp"
#include "cases/random.hpp"
#include "prove/search.hpp"

namespace bitoracle::proving {
namespace {

template <class Lane>
class Columns {
 public:
  // As many rows as keep the columns near the first cache, and a power of two.
  explicit Columns(const Formula& formula)
      : formula_(formula),
        rows_(std::bit_floor(
            std::clamp<std::size_t>(65536 / sizeof(Lane) / formula.graph.nodes.size(),
                                    formula.graph.nodes.size() > 20000 ? 16 : 64, 512))),
        storage_(formula.graph.nodes.size() * rows_ * sizeof(Lane) / sizeof(Line)),
        inputs_(formula.input_bits.size()) {
    for (std::size_t id = 0; id < formula.graph.nodes.size(); ++id) {
      const Graph::Node& node = formula.graph.nodes[id];
      if (node.op == Op::constant) std::fill_n(column(id), rows_, static_cast<Lane>(node.value));
      if (node.op == Op::input) inputs_[node.value] = column(id);
    }
  }

  std::size_t rows() const { return rows_; }
  Lane* input(std::size_t index) { return inputs_[index]; }  // null if it is not used

  std::optional<Point> first_that_holds() {
    const BatchPath& path = best_path();
    const std::vector<Graph::Node>& nodes = formula_.graph.nodes;
    (sizeof(Lane) == 4 ? path.graph_on_32_bits : path.graph_on_64_bits)(
        nodes.data(), nodes.size(), reinterpret_cast<std::byte*>(column(0)), rows_ * sizeof(Lane));
    static constexpr std::array<Lane, 512> zeros{};
    const Lane* const root = column(formula_.roots[0]);
    if (std::memcmp(root, zeros.data(), rows_ * sizeof(Lane)) == 0) return std::nullopt;
    const auto row = std::find_if(root, root + rows_, [](Lane word) { return word != 0; }) - root;
    Point point;
    for (const Lane* values : inputs_) point.push_back(values == nullptr ? 0 : values[row]);
    return point;
  }

 private:
  struct alignas(64) Line {
    std::array<Lane, 64 / sizeof(Lane)> lanes;
  };

  Lane* column(std::size_t id) { return reinterpret_cast<Lane*>(storage_.data()) + id * rows_; }

  const Formula& formula_;
  std::size_t rows_;
  std::vector<Line> storage_;
  std::vector<Lane*> inputs_;
};

bool fits_32_bit_lanes(const Formula& formula) {
  for (Graph::Id id = 0; id < formula.graph.nodes.size(); ++id) {
    if (formula.width_of(id) > 32) return false;
  }
  return true;
}

// Counts up in the needed bits of all inputs, as one number. False once it wraps round.
bool count_up(Point& point, std::span<const std::uint64_t> bits) {
  for (std::size_t at = 0; at < point.size(); ++at) {
    point[at] = (point[at] - bits[at]) & bits[at];
    if (point[at] != 0) return true;
  }
  return false;
}

template <class Lane>
Finding sweep_on(const Formula& formula, Clock::time_point deadline) {
  Columns<Lane> columns(formula);
  const std::size_t inputs = formula.input_bits.size();
  // The lowest bits vary from row to row, and the others from run to run.
  Point in_runs = formula.input_bits;
  Point point(inputs);
  for (std::size_t row = 0; row < columns.rows(); ++row, count_up(point, formula.input_bits)) {
    for (std::size_t at = 0; at < inputs; ++at) {
      in_runs[at] &= ~point[at];
      if (Lane* values = columns.input(at)) values[row] = static_cast<Lane>(point[at]);
    }
  }
  point.assign(inputs, 0);
  for (std::size_t run = 1;; ++run) {
    if (auto found = columns.first_that_holds())
      return {Finding::Kind::found, Method::sweep, std::move(*found)};
    const Point before = point;
    if (!count_up(point, in_runs)) return {Finding::Kind::none, Method::sweep};
    if (run % 64 == 0 && Clock::now() > deadline) return {};
    for (std::size_t at = 0; at < inputs; ++at) {
      const auto change = static_cast<Lane>(before[at] ^ point[at]);
      Lane* const values = columns.input(at);
      for (std::size_t row = 0, rows = columns.rows(); change != 0 && row < rows; row += 16) {
        for (std::size_t lane = 0; lane < 16; ++lane) values[row + lane] ^= change;
      }
    }
  }
}

std::uint64_t edge_value(Random& random, std::uint64_t bits, const Point& constants) {
  const auto width = static_cast<unsigned>(std::bit_width(bits | 1));
  const std::uint64_t one_bit = std::uint64_t{1} << random.below(width);
  const std::uint64_t any = random.bits();
  const std::uint64_t near = random.below(3) - std::uint64_t{1};
  const std::uint64_t constant = constants[random.below(static_cast<unsigned>(constants.size()))];
  const auto choices = std::to_array<std::uint64_t>(
      {near, (std::uint64_t{1} << (width - 1)) + near, one_bit + near, ~one_bit, 0 - one_bit,
       random.below(9), random.below(67), constant + near, any, any, any & (one_bit - 1),
       any & (0 - one_bit), any & random.bits() & random.bits(), any | random.bits()});
  return choices.at(random.below(choices.size())) & bits;
}

class Edges {
 public:
  explicit Edges(const Formula& formula) : formula_(formula) {
    for (const Graph::Node& node : formula.graph.nodes) {
      if (node.op == Op::constant) constants_.push_back(node.value);
    }
  }

  // Calls `store(input, its value)`. The first point is all zeros.
  template <class Store>
  void draw(std::size_t index, Store store) const {
    Random random(1, index);
    for (std::size_t at = 0; at < formula_.input_bits.size(); ++at)
      store(at, index == 0 ? 0 : edge_value(random, formula_.input_bits[at], constants_));
  }

 private:
  const Formula& formula_;
  Point constants_{0};
};

}  // namespace

std::vector<std::uint64_t> values_at(const Formula& formula, const Point& point) {
  const std::vector<Scalar> inputs(point.begin(), point.end());
  std::vector<std::uint64_t> values;
  for (const Scalar root : formula.run<Scalar>(inputs)) values.push_back(root.bits());
  return values;
}

std::vector<Point> edge_points(const Formula& formula, std::size_t count) {
  const Edges edges(formula);
  std::vector<Point> points(count, Point(formula.input_bits.size()));
  for (std::size_t index = 0; index < count; ++index)
    edges.draw(index, [&](std::size_t at, std::uint64_t value) { points[index][at] = value; });
  return points;
}

Finding try_edges(const Formula& formula) {
  Columns<std::uint64_t> columns(formula);
  const std::size_t count =
      std::bit_floor(std::clamp<std::size_t>(20'000'000 / formula.graph.nodes.size(), 512, 2048));
  const Edges edges(formula);
  for (std::size_t first = 0; first < count; first += columns.rows()) {
    for (std::size_t row = 0; row < columns.rows(); ++row) {
      edges.draw(first + row, [&](std::size_t at, std::uint64_t value) {
        if (std::uint64_t* const values = columns.input(at)) values[row] = value;
      });
    }
    if (auto found = columns.first_that_holds())
      return {Finding::Kind::found, Method::edges, std::move(*found)};
  }
  return {};
}

Clock::duration time_to_sweep(const Formula& formula) {
  int bits = 0;
  for (const std::uint64_t needed : formula.input_bits) bits += std::popcount(needed);
  double nanoseconds = 0;
  for (const Graph::Node& node : formula.graph.nodes) {
    const bool divides = node.op == Op::divide || node.op == Op::remainder;
    nanoseconds += divides ? 2 : node.is_leaf() ? 0.02 : 0.14;
  }
  if (fits_32_bit_lanes(formula)) nanoseconds /= 2;
  return std::chrono::nanoseconds(std::llround(std::min(std::ldexp(nanoseconds, bits), 4e18)));
}

Finding sweep(const Formula& formula, Clock::time_point deadline) {
  return fits_32_bit_lanes(formula) ? sweep_on<std::uint32_t>(formula, deadline)
                                    : sweep_on<std::uint64_t>(formula, deadline);
}

}  // namespace bitoracle::proving
