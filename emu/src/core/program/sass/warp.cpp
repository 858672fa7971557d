// Running a warp of SASS on known values.
#include <bitoracle/sass/family.hpp>

#include <deque>

#include "program/sass/code.hpp"
#include "program/source.hpp"

namespace bitoracle::sass {
namespace {

struct Lane {
  Lane(Machine& machine, Surroundings& surroundings, const program::Memory& memory,
       std::size_t first)
      : path{memory}, thread(machine, surroundings, path, false), at(first) {
    path.registers.reserve(register_slot(16));
  }

  Path path;
  Thread thread;
  std::size_t at;
  std::vector<std::size_t> returns{};
  std::size_t steps_taken = 0;
  bool has_ended = false;
};

std::uint64_t known(const Bits& bits) {
  if (!bits.is_constant()) throw InputError("which way it goes depends on an undefined value");
  return bits.value.least();
}

bool is_guard_met(const Step& step, const Lane& lane) {
  return std::ranges::all_of(
      step.guards, [&](const Argument& guard) { return known(lane.thread.holds(guard)) != 0; });
}

bool needs_the_warp(const Step& step) {
  return step.kind == Step::Kind::across_warp || step.when != Step::When::always;
}

// Until it ends, or has to wait for the others.
void run_alone(const Code& code, Lane& lane) {
  using enum Step::Kind;
  while (!lane.has_ended) {
    if (lane.at >= code.steps.size() || ++lane.steps_taken > program::max_steps)
      throw InputError("a thread does not come to an EXIT");
    const Step& step = code.steps[lane.at];
    if (needs_the_warp(step)) return;
    lane.thread.machine.place = code.listing.statements[lane.at++].place;
    if (!is_guard_met(step, lane)) continue;
    if (step.kind == refused) throw InputError(step.refusal);
    if (step.kind == trap || (step.kind == ret && lane.returns.empty()))
      throw InputError("a thread traps");
    if (step.action) step.action(lane.thread);
    if (step.kind == call) lane.returns.push_back(lane.at);
    if (step.kind == call || step.kind == branch) lane.at = step.target;
    if (step.kind == ret) {
      lane.at = lane.returns.back();
      lane.returns.pop_back();
    }
    lane.has_ended = step.kind == exit;
  }
}

// The lanes that wait at this statement take it together.
void run_together(const Step& step, std::size_t at, std::deque<Lane>& lanes) {
  if (step.kind == Step::Kind::refused) throw InputError(step.refusal);
  std::array<Thread*, warp_size> threads{};
  std::uint64_t absent = 0;  // of those that have not ended
  bool are_guards_met = true;
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    Lane& lane = lanes[index];
    if (lane.has_ended) continue;
    if (lane.at != at) {
      absent |= std::uint64_t{1} << index;
    } else if (is_guard_met(step, lane)) {
      threads.at(index) = &lane.thread;
    } else {
      are_guards_met = false;
    }
  }
  if (step.warp_action) step.warp_action(threads);
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    Lane& lane = lanes[index];
    if (lane.has_ended || lane.at != at) continue;
    ++lane.at;
    if (step.when == Step::When::always || threads.at(index) == nullptr) continue;
    const std::uint64_t wanted =
        step.lanes ? known(lane.thread.read(*step.lanes)) : ones(warp_size);
    const bool is_converged = are_guards_met && (wanted & absent) == 0;
    if (is_converged == (step.when == Step::When::converged)) lane.at = step.target;
  }
}

}  // namespace

void run_warp(const Code& code, std::size_t first, Machine& machine,
              std::span<Surroundings* const> surroundings) {
  const program::Memory no_memory(machine);
  std::deque<Lane> lanes;
  for (Surroundings* const own : surroundings) lanes.emplace_back(machine, *own, no_memory, first);
  try {
    while (true) {
      std::size_t earliest = code.steps.size();
      for (Lane& lane : lanes) {
        run_alone(code, lane);
        if (!lane.has_ended) earliest = std::min(earliest, lane.at);
      }
      if (earliest == code.steps.size()) return;
      machine.place = code.listing.statements[earliest].place;
      run_together(code.steps[earliest], earliest, lanes);
    }
  } catch (const InputError&) {
    program::rethrow_at(machine.place);
  }
}

}  // namespace bitoracle::sass
