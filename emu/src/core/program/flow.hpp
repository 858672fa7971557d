// Branches and loops. All ways through a function are followed, and merged where they meet.
#pragma once

#include "program/memory.hpp"

namespace bitoracle::program {

inline constexpr unsigned max_call_depth = 128;

struct Path {
  Memory memory;
  Term reach = ones(64);
  std::vector<Value> registers{};
  std::map<std::size_t, unsigned> rounds{};  // by the block that starts the loop

  Value& reg(std::size_t index) {
    if (index >= registers.size()) registers.resize(index + 1);
    return registers[index];
  }
};

// Blocks are numbered as they stand in the text. The order of work never changes a result; this
// one lets a loop's paths meet after each round, and all leave it together.
class Flow {
 public:
  // What a register holds on a path that has not written it.
  using Unwritten = std::function<Value(std::size_t index, const Value& on_other_path)>;

  Flow(Machine& machine, Unwritten unwritten)
      : machine_(machine), unwritten_(std::move(unwritten)) {}

  // Each backward jump must be told before the run.
  void add_jump(std::size_t from, std::size_t to, std::string_view place);

  // Runs blocks from 0 on, and gives all paths that got to `end`, as one.
  std::optional<Path> run(Path start, std::size_t end,
                          const std::function<void(std::size_t block, Path& path)>& run_block);

  void go(std::size_t from, std::size_t to, Path path);

  // The part of the path on which the condition holds, if there can be one. `path` keeps the rest.
  std::optional<Path> split(Path& path, const Bits& condition);

 private:
  struct Loop {
    std::size_t last_block = 0;
    std::string_view place;
  };

  void merge(Path& into, const Path& other);

  Machine& machine_;
  Unwritten unwritten_;
  std::map<std::size_t, Loop> loops_;
  // By the block that they wait at, and then 0, or for a further round the loop's length.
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
