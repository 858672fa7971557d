// Branches and loops. All ways through a function are followed, and merged where they meet.
#pragma once

#include "program/layout.hpp"
#include "program/memory.hpp"

namespace bitoracle::program {

inline constexpr unsigned max_call_depth = 128;

struct Path {
  Memory memory;
  Term reach = ones(64);
  std::vector<Value> registers{};
  std::map<std::size_t, unsigned> rounds{};  // by the rank of the loop's first block

  Value& reg(std::size_t index) {
    if (index >= registers.size()) registers.resize(index + 1);
    return registers[index];
  }
};

class Flow {
 public:
  // What a register holds on a path that has not written it.
  using Unwritten = std::function<Value(std::size_t index, const Value& on_other_path)>;

  Flow(Machine& machine, const Layout& layout, Unwritten unwritten)
      : machine_(machine), layout_(layout), unwritten_(std::move(unwritten)) {}

  // Runs blocks from 0 on, and gives all paths that got to the end, as one.
  std::optional<Path> run(Path start,
                          const std::function<void(std::size_t block, Path& path)>& run_block);

  void go(std::size_t from, std::size_t to, Path path);

  // The part of the path on which the condition holds, if there can be one. `path` keeps the rest.
  std::optional<Path> split(Path& path, const Bits& condition);

 private:
  void merge(Path& into, const Path& other);

  Machine& machine_;
  const Layout& layout_;
  Unwritten unwritten_;
  // By the rank that they wait at, and then 0, or for a further round the loop's length.
  std::map<std::pair<std::size_t, std::size_t>, Path> waiting_;
};

// Counts a call for as long as it lives. Recursion is bounded as a loop is.
class CallDepth {
 public:
  explicit CallDepth(std::vector<std::string_view>& stack, std::string_view function);
  CallDepth(const CallDepth&) = delete;
  CallDepth& operator=(const CallDepth&) = delete;
  ~CallDepth() { stack_.pop_back(); }

  bool may_go_on(Machine& machine) const;

 private:
  std::vector<std::string_view>& stack_;
};

}  // namespace bitoracle::program
