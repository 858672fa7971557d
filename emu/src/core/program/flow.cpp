#include "program/flow.hpp"

#include <fmt/core.h>

#include "text/text.hpp"

namespace bitoracle::program {

std::optional<Path> Flow::run(Path start,
                              const std::function<void(std::size_t, Path&)>& run_block) {
  waiting_.emplace(std::pair(0, 0), std::move(start));
  while (!waiting_.empty() && !machine_.spoiled.undefined.is(ones(64))) {
    auto next = waiting_.extract(waiting_.begin());
    const auto [at, length] = next.key();
    Path& path = next.mapped();
    machine_.reach = path.reach;
    if (at == layout_.rank.back()) return std::move(path);
    if (length == 0) {
      path.rounds.erase(at);
      run_block(layout_.order[at], path);
    } else if (const std::size_t first = at + 1 - length;
               machine_.may_repeat(layout_.loops[first].place, path.rounds[first]++)) {
      run_block(layout_.order[first], path);
    }
  }
  return std::nullopt;
}

void Flow::go(std::size_t from, std::size_t to, Path path) {
  if (path.reach.is(0)) return;
  from = layout_.rank[from];
  to = layout_.rank[to];
  const std::size_t at = to > from ? to : layout_.loops[to].last;
  const std::pair key(at, to > from ? 0 : at - to + 1);
  if (const auto there = waiting_.find(key); there != waiting_.end()) {
    merge(there->second, path);
  } else {
    waiting_.emplace(key, std::move(path));
  }
}

std::optional<Path> Flow::split(Path& path, const Bits& condition) {
  const Term holds = machine_.decide(condition);
  const Term taken = path.reach & holds;
  path.reach = path.reach & ~holds;
  if (taken.is(0)) return std::nullopt;
  machine_.count_steps(path.reach.is(0) ? 0 : path.registers.size() / 32);
  Path part = path.reach.is(0) ? std::exchange(path, {Memory(machine_), 0}) : path;
  part.reach = taken;
  return part;
}

void Flow::merge(Path& into, const Path& other) {
  machine_.count_steps(into.registers.size() / 32);
  for (std::size_t index = 0; index < std::max(into.registers.size(), other.registers.size());
       ++index) {
    static const Value none;
    Value& ours = into.reg(index);
    const Value& theirs = index < other.registers.size() ? other.registers[index] : none;
    if (ours.width == 0 && theirs.width == 0) continue;
    ours = either(other.reach, theirs.width == 0 ? unwritten_(index, ours) : theirs,
                  ours.width == 0 ? unwritten_(index, theirs) : ours);
  }
  into.memory.merge(other.reach, other.memory);
  for (const auto& [loop, rounds] : other.rounds)
    into.rounds[loop] = std::max(into.rounds[loop], rounds);
  into.reach = into.reach | other.reach;
}

CallDepth::CallDepth(std::vector<std::string_view>& stack, std::string_view function)
    : stack_(stack) {
  if (stack.size() >= max_call_depth)
    throw TooLarge(fmt::format("calls nest deeper than the limit of {}", max_call_depth));
  stack.push_back(function);
}

bool CallDepth::may_go_on(Machine& machine) const {
  const auto earlier = static_cast<unsigned>(std::ranges::count(stack_, stack_.back())) - 1;
  return earlier == 0 || machine.may_repeat("the call of " + quote(stack_.back()), earlier - 1);
}

}  // namespace bitoracle::program
