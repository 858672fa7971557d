// The order in which a function's blocks are run. No order changes a result. This one lets a loop's
// paths meet after each round and leave it together, wherever a compiler has put its blocks.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace bitoracle::program {

struct Jumps {
  std::vector<std::size_t> targets;  // the number of blocks stands for the function's end
  std::string_view place;
};

struct Layout {
  // From the jumps of each block. The function starts at block 0.
  explicit Layout(const std::vector<Jumps>& blocks);

  struct Loop {
    std::size_t last = 0;  // the place in the order of its last block
    std::string_view place{};
  };

  std::vector<std::size_t> order;  // of the blocks that can be reached, and then the end
  std::vector<std::size_t> rank;   // each block's place in that
  std::vector<Loop> loops;         // by the rank of a block that is jumped back to
};

}  // namespace bitoracle::program
