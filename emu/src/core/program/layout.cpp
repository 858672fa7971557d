#include "program/layout.hpp"

#include <algorithm>

namespace bitoracle::program {
namespace {

// Each block comes before those that it jumps to, but for the jumps that close a loop.
std::vector<std::size_t> in_forward_order(const std::vector<Jumps>& blocks) {
  std::vector<std::size_t> done;
  std::vector<std::size_t> jumps_taken(blocks.size());
  std::vector<bool> is_seen(blocks.size() + 1);
  is_seen[0] = is_seen.back() = true;
  for (std::vector<std::size_t> way(blocks.empty() ? 0 : 1); !way.empty();) {
    const std::size_t block = way.back();
    if (jumps_taken[block] == blocks[block].targets.size()) {
      done.push_back(block);
      way.pop_back();
    } else if (const std::size_t target = blocks[block].targets[jumps_taken[block]++];
               !is_seen[target]) {
      is_seen[target] = true;
      way.push_back(target);
    }
  }
  return {done.rbegin(), done.rend()};
}

}  // namespace

Layout::Layout(const std::vector<Jumps>& blocks)
    : order(in_forward_order(blocks)), rank(blocks.size() + 1), loops(order.size()) {
  const auto rank_them = [&] {
    for (std::size_t at = 0; at < order.size(); ++at) rank[order[at]] = at;
    rank.back() = order.size();
  };
  rank_them();
  std::vector<std::vector<std::size_t>> sources(blocks.size() + 1);
  for (const std::size_t block : order) {
    for (const std::size_t target : blocks[block].targets) sources[target].push_back(block);
  }

  // A block sorts by the loops that it is in, outermost first, and then by itself.
  constexpr std::size_t deepest = 16;
  std::vector<std::vector<std::size_t>> keys(blocks.size());
  for (const std::size_t head : order) {
    keys[head].push_back(rank[head]);
    if (keys[head].size() > deepest) continue;
    for (std::vector<std::size_t> left = sources[head]; !left.empty();) {
      const std::size_t block = left.back();
      left.pop_back();
      if (rank[block] <= rank[head] || (!keys[block].empty() && keys[block].back() == rank[head]))
        continue;
      keys[block].push_back(rank[head]);
      left.insert(left.end(), sources[block].begin(), sources[block].end());
    }
  }
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
  rank_them();

  for (const std::size_t block : order) {
    for (const std::size_t target : blocks[block].targets) {
      if (rank[target] <= rank[block]) loops[rank[target]] = {rank[block], blocks[block].place};
    }
  }
  order.push_back(blocks.size());
}

}  // namespace bitoracle::program
