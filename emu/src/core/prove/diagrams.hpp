// Binary decision diagrams. Each function of the input bits has exactly one, so a bit that is
// always 0 is seen at once. Counts, scans and fields keep them small.
#pragma once

#include <array>

#include "prove/search.hpp"

namespace bitoracle::proving {

struct InputBit {
  std::size_t input;
  unsigned bit;

  bool operator==(const InputBit&) const = default;
};

using BitOrder = std::vector<InputBit>;

// The size of diagrams depends on the order in which they test bits. These are worth a try.
std::vector<BitOrder> orders_for(const Formula& formula);

class Diagrams {
 public:
  using Id = std::uint32_t;  // twice a node's index, plus 1 for its opposite
  using Bits = std::array<Id, 64>;
  static constexpr Id never = 0;
  static constexpr Id always = 1;
  static constexpr Id too_large = 2;  // stands for any function that there was no room for

  static Id opposite(Id id) { return id == too_large ? id : id ^ 1; }

  Diagrams(BitOrder order, std::size_t most_nodes, Clock::time_point deadline);

  // For each root.
  std::vector<Bits> draw(const Formula& formula);

  Id choose(Id condition, Id if_true, Id if_false);

  Id input_bit(std::uint32_t level) { return node(level, never, always); }

  // It must be neither `never` nor `too_large`.
  Point point_in(Id diagram, std::size_t inputs) const;

 private:
  struct Node {
    std::uint32_t level;
    Id low;  // never an opposite, so that each function has one diagram
    Id high;
  };
  struct Choice {
    Id condition;
    Id if_true;
    Id if_false;
    Id result;
  };

  Id node(std::uint32_t level, Id low, Id high);
  Id branch(Id id, std::uint32_t level, Id Node::*way) const;
  Id& slot_of(const Node& node);

  BitOrder order_;
  std::size_t most_nodes_;
  std::size_t steps_left_;
  Clock::time_point deadline_;
  std::vector<Node> nodes_;
  std::vector<Id> slots_;  // a hash table of the nodes, with `never` where it is free
  std::vector<Choice> recent_;
};

}  // namespace bitoracle::proving
