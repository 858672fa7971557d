// Running SASS in one lane, where values need not be known.
#include <fmt/core.h>

#include "program/sass/code.hpp"
#include "text/text.hpp"

namespace bitoracle::sass {
namespace {

using program::Flow;

class LaneRun {
 public:
  LaneRun(const Code& code, Machine& machine, Surroundings& surroundings, bool is_whole)
      : code_(code), machine_(machine), surroundings_(surroundings), is_whole_(is_whole) {}

  // A function is the statements that can be reached from its first. Each is a block.
  std::optional<Path> run_function(std::size_t first, Path start) {
    const Blocks& blocks = blocks_from(first);
    Flow flow(machine_, *blocks.layout, [&](std::size_t slot, const program::Value& other) {
      return program::Value{surroundings_.unwritten(static_cast<Slot>(slot)), other.width};
    });
    return flow.run(std::move(start),
                    [&](std::size_t block, Path& path) { run_block(blocks, block, path, flow); });
  }

 private:
  struct Blocks {
    std::vector<std::size_t> statements;
    std::map<std::size_t, std::size_t> by_statement;
    std::optional<program::Layout> layout{};

    std::size_t of(std::size_t statement) const {
      const auto found = by_statement.find(statement);
      return found == by_statement.end() ? statements.size() : found->second;
    }
  };

  std::vector<std::size_t> next_after(std::size_t at) const {
    using enum Step::Kind;
    const Step& step = code_.steps[at];
    std::vector<std::size_t> next;
    if (step.kind == branch) next.push_back(step.target);
    if (!step.guards.empty() || step.kind == plain || step.kind == call) next.push_back(at + 1);
    return next;
  }

  const Blocks& blocks_from(std::size_t first) {
    Blocks& blocks = blocks_[first];
    if (blocks.layout) return blocks;
    for (std::vector<std::size_t> left{first}; !left.empty();) {
      const std::size_t at = left.back();
      left.pop_back();
      if (at >= code_.steps.size() ||
          !blocks.by_statement.emplace(at, blocks.statements.size()).second)
        continue;
      blocks.statements.push_back(at);
      std::ranges::copy(next_after(at), std::back_inserter(left));
    }
    std::vector<program::Jumps> jumps;
    for (const std::size_t at : blocks.statements) {
      jumps.push_back({next_after(at), code_.listing.statements[at].place});
      for (std::size_t& target : jumps.back().targets) target = blocks.of(target);
    }
    blocks.layout.emplace(jumps);
    return blocks;
  }

  std::size_t block_after(const Blocks& blocks, std::size_t at) const {
    if (is_whole_ && at + 1 == code_.listing.range_around(at).second)
      throw InputError("the listing ends here, before its function does");
    return blocks.of(at + 1);
  }

  void run_block(const Blocks& blocks, std::size_t block, Path& path, Flow& flow) {
    const std::size_t at = blocks.statements[block];
    const Step& step = code_.steps[at];
    machine_.place = code_.listing.statements[at].place;
    machine_.count_steps();
    Thread thread(machine_, surroundings_, path, true);
    if (!step.guards.empty()) {
      Bits holds = ones(64);
      for (const Argument& guard : step.guards) holds = holds & thread.holds(guard);
      if (auto skipping = flow.split(path, ~holds))
        flow.go(block, block_after(blocks, at), std::move(*skipping));
      machine_.reach = path.reach;
      if (path.reach.is(0)) return;
    }
    std::optional<std::size_t> next;
    if (step.kind == Step::Kind::refused) throw InputError(step.refusal);
    if (step.kind == Step::Kind::across_warp || step.when != Step::When::always) {
      throw InputError(fmt::format("{} works across a warp, and a program runs in one lane",
                                   quote(code_.listing.statements[at].opcode)));
    }
    if (step.kind == Step::Kind::trap) return machine_.spoil_if(ones(64), "the program traps");
    if (step.kind == Step::Kind::exit && !calls_.empty())
      throw InputError("an EXIT in a subroutine is not modelled");
    if (step.kind == Step::Kind::branch) next = blocks.of(step.target);
    if (step.kind == Step::Kind::exit || step.kind == Step::Kind::ret)
      next = blocks.statements.size();
    if (step.kind == Step::Kind::call && !call(step.target, path)) return;
    if (step.action) step.action(thread);
    flow.go(block, next ? *next : block_after(blocks, at), std::move(path));
  }

  // False if no way comes back.
  bool call(std::size_t target, Path& path) {
    if (target >= code_.steps.size()) throw InputError("the function has no body here");
    const program::CallDepth depth(calls_, code_.listing.statements[target].place);
    if (!depth.may_go_on(machine_)) return false;
    auto rounds = std::exchange(path.rounds, {});
    std::optional<Path> end = run_function(target, std::move(path));
    if (!end) return false;
    path = std::move(*end);
    path.rounds = std::move(rounds);
    return true;
  }

  const Code& code_;
  Machine& machine_;
  Surroundings& surroundings_;
  bool is_whole_;
  std::map<std::size_t, Blocks> blocks_;
  std::vector<std::string_view> calls_;
};

}  // namespace

std::optional<Path> run_one_lane(const Code& code, std::size_t first, Machine& machine,
                                 Surroundings& surroundings, Path start, bool is_whole) {
  if (first >= code.steps.size()) throw InputError("there is no SASS instruction");
  std::optional<Path> end =
      LaneRun(code, machine, surroundings, is_whole).run_function(first, std::move(start));
  machine.place = {};
  return end;
}

}  // namespace bitoracle::sass
