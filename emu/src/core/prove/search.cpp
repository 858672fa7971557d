#include "prove/search.hpp"

#include <algorithm>
#include <bit>

namespace bitoracle::proving {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t small_diagrams = 300'000;
constexpr std::size_t large_diagrams = 4'000'000;

// With each value of the narrowest input in turn, if it has few. Much then folds away.
Finding draw_case_by_case(const Formula& formula, Clock::time_point deadline) {
  constexpr int most_bits = 6;
  const auto size = [](std::uint64_t bits) { return bits == 0 ? 64 : std::popcount(bits); };
  const auto narrowest = std::ranges::min_element(formula.input_bits, {}, size);
  if (narrowest == formula.input_bits.end() || size(*narrowest) > most_bits) return {};
  const auto at = static_cast<std::size_t>(narrowest - formula.input_bits.begin());
  std::uint64_t value = 0;
  do {
    Circuit circuit;
    std::vector<Term> inputs;
    for (const std::uint64_t bits : formula.input_bits)
      inputs.push_back(circuit.new_input(64) & bits);
    inputs[at] = value;
    Finding found =
        draw_diagrams(circuit.formula(formula.run<Term>(inputs)), large_diagrams, deadline);
    if (found.is_found()) found.point[at] = value;
    if (found.kind != Finding::Kind::none) return found;
    value = (value - *narrowest) & *narrowest;
  } while (value != 0);
  return {Finding::Kind::none, Method::diagrams};
}

Finding draw_large_diagrams(const Formula& formula, Clock::time_point deadline) {
  Finding found = draw_diagrams(formula, large_diagrams, deadline);
  return found.is_decided() ? found : draw_case_by_case(formula, deadline);
}

Finding search_by(Method method, const Formula& formula, const Solver& solver,
                  Clock::time_point deadline) {
  if (method == Method::solver) return ask_solver(formula, solver, deadline);
  if (method == Method::diagrams) {
    Finding found = draw_large_diagrams(formula, deadline);
    if (Clock::now() < deadline) found.why_undecided = "the diagrams grow too large";
    return found;
  }
  if (time_to_sweep(formula) / 4 > deadline - Clock::now())
    return {.why_undecided = "there are too many inputs to run them all in time"};
  return sweep(formula, deadline);
}

}  // namespace

Finding search(const Formula& formula, const ProveOptions& options, Clock::time_point deadline) {
  if (formula.width_of(formula.roots[0]) == 0) return {Finding::Kind::none, Method::folding};
  if (Clock::now() > deadline) return {};
  if (options.method) return search_by(*options.method, formula, options.solver, deadline);
  Finding found = try_edges(formula);
  if (found.is_decided()) return found;
  const Clock::duration sweeping = time_to_sweep(formula);
  if (sweeping < 5ms) return sweep(formula, deadline);
  if (found = draw_diagrams(formula, small_diagrams, deadline); found.is_decided()) return found;
  if (sweeping < 1s) return sweep(formula, deadline);

  // What one method settles in a moment can take another for ever, so each has a short turn first.
  std::string trouble;
  const auto solve_for = [&](Clock::duration time) {
    if (!trouble.empty() || Clock::now() >= deadline) return false;
    found = ask_solver(formula, options.solver, std::min(deadline, Clock::now() + time));
    trouble = found.why_undecided;
    return found.is_decided();
  };
  if (solve_for(200ms)) return found;
  if (found = draw_large_diagrams(formula, deadline); found.is_decided()) return found;
  const Clock::duration left = deadline - Clock::now();
  const bool can_sweep = sweeping < left;
  if (solve_for(can_sweep ? std::min(sweeping, left - sweeping) / 4 : left)) return found;
  if (can_sweep) return sweep(formula, deadline);
  return {.why_undecided = trouble};
}

Point shrunk(const Formula& formula, Point point) {
  std::size_t tries_left = 64 + 20'000'000 / formula.graph.nodes.size();
  const auto take = [&](std::size_t at, std::uint64_t value) {
    if (value >= point[at] || tries_left == 0) return false;
    --tries_left;
    std::swap(point[at], value);
    if (holds_at(formula, point)) return true;
    point[at] = value;
    return false;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t at = point.size(); at-- > 0;) {
      changed |= take(at, 0);
      for (unsigned bit = 0; bit < 64; ++bit) changed |= take(at, std::uint64_t{1} << bit);
      for (unsigned bit = 64; bit-- > 0;)
        changed |= take(at, point[at] & ~(std::uint64_t{1} << bit));
      changed |= take(at, point[at] >> 1);
    }
  }
  return point;
}

}  // namespace bitoracle::proving
