// A listing, with each statement decoded into what it does.
#pragma once

#include <span>

#include "program/sass/listing.hpp"
#include "program/sass/thread.hpp"

namespace bitoracle::sass {

using Action = std::function<void(Thread&)>;
// Gets each lane's thread, or null where the lane does not take part.
using WarpAction = std::function<void(std::span<Thread* const>)>;

struct Destination {
  Slot slot = zero_register;
  unsigned width = 0;  // 0 for none
};

struct Step {
  enum class Kind { plain, across_warp, branch, call, ret, exit, trap, refused };
  enum class When { always, converged, diverged };

  Kind kind = Kind::plain;
  std::vector<Argument> guards{};  // all must hold
  Action action{};                 // none for what only schedules
  WarpAction warp_action{};
  std::size_t target = 0;
  When when = When::always;
  std::optional<Argument> lanes{};  // that must be together to count as converged; else all
  Destination destination{};
  unsigned stored_bytes = 0;
  std::string refusal{};  // it counts only if the statement is reached
};

struct Code {
  explicit Code(Listing parsed);

  Listing listing;
  std::vector<Step> steps;  // one for each statement
};

// Follows all ways from a statement on, in one lane, and gives those that end, as one path. Only
// lines that are no whole function may end by running out.
std::optional<Path> run_one_lane(const Code& code, std::size_t first, Machine& machine,
                                 Surroundings& surroundings, Path start, bool is_whole);

// Runs a warp on known values, with the surroundings of each lane. Lanes stay together wherever
// they can. Throws InputError.
void run_warp(const Code& code, std::size_t first, Machine& machine,
              std::span<Surroundings* const> surroundings);

}  // namespace bitoracle::sass
