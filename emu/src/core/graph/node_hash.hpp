// For tables of nodes. Graph::hash is slower, and its values are saved.
#pragma once

#include <bitoracle/graph.hpp>

#include "cases/random.hpp"

namespace bitoracle {

struct NodeHash {
  std::size_t operator()(const Graph::Node& node) const noexcept {
    return Random(node.value + static_cast<unsigned>(node.op), std::uint64_t{node.a} << 32 | node.b)
        .bits();
  }
};

}  // namespace bitoracle
