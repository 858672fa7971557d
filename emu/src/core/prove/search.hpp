// Ways to find inputs that make a formula's one root other than 0, or to show that there are none.
#pragma once

#include <bitoracle/prove.hpp>

#include <chrono>

#include "graph/circuit.hpp"

namespace bitoracle::proving {

using Clock = std::chrono::steady_clock;
using Point = std::vector<std::uint64_t>;  // a value for each input

struct Finding {
  enum class Kind { undecided, none, found } kind = Kind::undecided;
  Method method = Method::none;
  Point point{};
  std::string why_undecided{};

  bool is_found() const { return kind == Kind::found; }
  bool is_decided() const { return kind != Kind::undecided; }
};

std::vector<std::uint64_t> values_at(const Formula& formula, const Point& point);
inline bool holds_at(const Formula& formula, const Point& point) {
  return values_at(formula, point)[0] != 0;
}

// Those that most often show a fault, simplest first. They are the same in every run.
std::vector<Point> edge_points(const Formula& formula, std::size_t count);
Finding try_edges(const Formula& formula);

// About how long the sweep takes; centuries where it cannot be done.
Clock::duration time_to_sweep(const Formula& formula);
Finding sweep(const Formula& formula, Clock::time_point deadline);

Finding draw_diagrams(const Formula& formula, std::size_t most_nodes, Clock::time_point deadline);

// For each input, bits that are 0 wherever the formula holds. It finds those that are cheap to.
Point bits_that_must_be_zero(const Formula& formula, Clock::time_point deadline);

// `names` are for comments.
std::string to_smt_lib(const Formula& formula, std::span<const std::string> names = {});
Finding ask_solver(const Formula& formula, const Solver& solver, Clock::time_point deadline);

// All of them, cheapest first, or the one that the options name.
Finding search(const Formula& formula, const ProveOptions& options, Clock::time_point deadline);

// A point where it still holds, with few and low bits.
Point shrunk(const Formula& formula, Point point);

}  // namespace bitoracle::proving
