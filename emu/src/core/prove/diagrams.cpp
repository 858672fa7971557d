#include "prove/diagrams.hpp"

#include <algorithm>

namespace bitoracle::proving {
namespace {

std::size_t hash_of_three(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  return (a * 0x9e3779b97f4a7c15 + b * 0xc2b2ae3d27d4eb4f + c * 0x165667b19e3779f9) >> 32;
}

// A diagram for each bit, as a Word.
struct DiagramWord : detail::Combined<DiagramWord> {
  using Id = Diagrams::Id;
  static constexpr Id never = Diagrams::never;
  static constexpr Id always = Diagrams::always;

  DiagramWord(std::uint64_t constant = 0) {
    for (unsigned i = 0; i < 64; ++i) bits[i] = (constant >> i) & 1;
  }

  static DiagramWord combine(Op op, const DiagramWord& a, const DiagramWord& b) {
    DiagramWord result;
    result.table = a.table != nullptr ? a.table : b.table;
    // Only a node of the graph narrows this: see draw().
    result.width = std::min(a.width, b.width);
    return result.fill(op, a, b, ones(result.width));
  }

  DiagramWord& fill(Op op, const DiagramWord& a, const DiagramWord& b, std::uint64_t wanted) {
    const auto each = [&](auto bit_of) {
      for (unsigned i = 0; i < 64; ++i) {
        if (((wanted >> i) & 1) != 0) bits[i] = bit_of(a.bits[i], b.bits[i]);
      }
    };
    if (op == Op::bit_not) {
      each([&](Id x, Id) { return Diagrams::opposite(x); });
    } else if (op == Op::bit_and) {
      each([&](Id x, Id y) { return choose(x, y, never); });
    } else if (op == Op::bit_or) {
      each([&](Id x, Id y) { return choose(x, always, y); });
    } else if (op == Op::bit_xor) {
      each([&](Id x, Id y) { return differ(x, y); });
    } else if (op == Op::add || op == Op::subtract) {
      add(op == Op::subtract, a, b, wanted);
    } else if (op == Op::shift_left || op == Op::shift_right) {
      shift(op == Op::shift_left, a, b);
    } else if (op == Op::is_equal || op == Op::is_less) {
      bits.fill(compare(op == Op::is_less, a, b));
    } else {
      bits = detail::apply_operators(op, a, b).bits;
    }
    return *this;
  }

  Diagrams* table = nullptr;  // null for a constant
  unsigned width = 64;        // the bits above are of no interest
  Diagrams::Bits bits{};

 private:
  Id choose(Id condition, Id if_true, Id if_false) const {
    if (condition <= always) return condition == always ? if_true : if_false;
    return table->choose(condition, if_true, if_false);
  }
  Id differ(Id x, Id y) const { return choose(x, Diagrams::opposite(y), y); }

  void add(bool subtracts, const DiagramWord& a, const DiagramWord& b, std::uint64_t wanted) {
    Id carry = never;
    for (unsigned i = 0; wanted != 0; ++i) {
      const Id unlike = differ(a.bits[i], b.bits[i]);
      if ((wanted & 1) != 0) bits[i] = differ(unlike, carry);
      if ((wanted >>= 1) == 0) return;
      carry = subtracts ? choose(unlike, b.bits[i], carry) : choose(unlike, carry, b.bits[i]);
    }
  }

  void shift(bool left, const DiagramWord& a, const DiagramWord& count) {
    bits = a.bits;
    Id too_far = never;
    for (unsigned place = 6; place < 64; ++place)
      too_far = choose(count.bits[place], always, too_far);
    for (unsigned place = 0; place < 6; ++place) {
      if (count.bits[place] == never) continue;
      const Diagrams::Bits before = bits;
      for (unsigned i = 0; i < 64; ++i) {
        const unsigned from = left ? i - (1U << place) : i + (1U << place);
        bits[i] = choose(count.bits[place], from < 64 ? before[from] : never, before[i]);
      }
    }
    for (Id& bit : bits) bit = choose(too_far, never, bit);
  }

  Id compare(bool less, const DiagramWord& a, const DiagramWord& b) const {
    Id holds = less ? never : always;
    for (unsigned i = 0; i < 64; ++i)
      holds = choose(differ(a.bits[i], b.bits[i]), less ? b.bits[i] : never, holds);
    return holds;
  }
};

std::vector<bool> inputs_of_shift_counts(const Formula& formula) {
  const std::vector<Graph::Node>& nodes = formula.graph.nodes;
  std::vector<bool> counts(nodes.size());
  std::vector<bool> inputs(formula.input_bits.size());
  for (std::size_t id = nodes.size(); id-- > 0;) {
    const Graph::Node& node = nodes[id];
    if (node.op == Op::input) inputs[node.value] = counts[id];
    if (node.op == Op::shift_left || node.op == Op::shift_right) counts[node.b] = true;
    if (counts[id] && !node.is_leaf()) counts[node.a] = counts[node.b] = true;
  }
  return inputs;
}

}  // namespace

std::vector<BitOrder> orders_for(const Formula& formula) {
  BitOrder by_place;
  for (unsigned bit = 0; bit < 64; ++bit) {
    for (std::size_t input = 0; input < formula.input_bits.size(); ++input) {
      if (((formula.input_bits[input] >> bit) & 1) != 0) by_place.push_back({input, bit});
    }
  }
  const std::vector<bool> counts = inputs_of_shift_counts(formula);
  BitOrder counts_first = by_place;
  std::stable_partition(counts_first.begin(), counts_first.end(),
                        [&](InputBit one) { return counts[one.input]; });
  // Controls usually come after the data that they act on, and their top bits settle most.
  BitOrder last_first(by_place.rbegin(), by_place.rend());
  std::stable_sort(last_first.begin(), last_first.end(),
                   [](InputBit a, InputBit b) { return a.input > b.input; });
  std::vector<BitOrder> orders;
  for (const BitOrder* order : {&counts_first, &last_first, &by_place}) {
    if (std::ranges::count(orders, *order) == 0) orders.push_back(*order);
  }
  return orders;
}

Diagrams::Diagrams(BitOrder order, std::size_t most_nodes, Clock::time_point deadline)
    : order_(std::move(order)),
      most_nodes_(most_nodes),
      steps_left_(4 * most_nodes),
      deadline_(deadline),
      nodes_(2, {~std::uint32_t{0}, never, never}),
      slots_(4096),
      recent_(slots_.size() / 2) {}

Diagrams::Id& Diagrams::slot_of(const Node& node) {
  for (std::size_t at = hash_of_three(node.level, node.low, node.high);; ++at) {
    Id& slot = slots_[at & (slots_.size() - 1)];
    const Node& there = nodes_[slot / 2];
    if (slot == never ||
        (there.level == node.level && there.low == node.low && there.high == node.high))
      return slot;
  }
}

Diagrams::Id Diagrams::node(std::uint32_t level, Id low, Id high) {
  if (low == too_large || high == too_large) return too_large;
  if (low == high) return low;
  const Id flip = low & 1;
  const Node wanted{level, low ^ flip, high ^ flip};
  Id& slot = slot_of(wanted);
  if (slot != never) return slot ^ flip;
  const Id made = slot = static_cast<Id>(2 * nodes_.size());
  nodes_.push_back(wanted);
  if (nodes_.size() >= most_nodes_) steps_left_ = 0;
  if (2 * nodes_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), never);
    for (Id id = too_large + 2; id <= made; id += 2) slot_of(nodes_[id / 2]) = id;
    recent_.assign(std::min<std::size_t>(slots_.size() / 4, 1 << 16), {});
  }
  return made ^ flip;
}

Diagrams::Id Diagrams::branch(Id id, std::uint32_t level, Id Node::*way) const {
  const Node& top = nodes_[id / 2];
  return top.level == level ? top.*way ^ (id & 1) : id;
}

Diagrams::Id Diagrams::choose(Id condition, Id if_true, Id if_false) {
  if (condition == always) return if_true;
  if (condition == never || if_true == if_false) return if_false;
  if (condition == too_large || if_true == too_large || if_false == too_large) return too_large;
  // Of the ways to ask one question, always the same is taken, so that more are found again.
  if (if_true / 2 == condition / 2) if_true = if_true == condition ? always : never;
  if (if_false / 2 == condition / 2) if_false = if_false == condition ? never : always;
  if (if_true == if_false) return if_true;
  if (if_true <= always && if_false <= always) return condition ^ if_false;
  if ((condition & 1) != 0) return choose(condition ^ 1, if_false, if_true);
  if ((if_false & 1) != 0) return opposite(choose(condition, if_true ^ 1, if_false ^ 1));

  const std::size_t hash = hash_of_three(condition, if_true, if_false);
  if (const Choice& seen = recent_[hash & (recent_.size() - 1)];
      seen.condition == condition && seen.if_true == if_true && seen.if_false == if_false)
    return seen.result;
  if (steps_left_ == 0) return too_large;
  if (--steps_left_ % 65536 == 0 && Clock::now() > deadline_) steps_left_ = 0;

  const std::uint32_t level = std::min(
      {nodes_[condition / 2].level, nodes_[if_true / 2].level, nodes_[if_false / 2].level});
  const auto follow = [&](Id Node::*way) {
    return choose(branch(condition, level, way), branch(if_true, level, way),
                  branch(if_false, level, way));
  };
  const Id low = follow(&Node::low);
  const Id result = node(level, low, follow(&Node::high));
  recent_[hash & (recent_.size() - 1)] = {condition, if_true, if_false, result};
  return result;
}

std::vector<Diagrams::Bits> Diagrams::draw(const Formula& formula) {
  std::vector<Bits> inputs(formula.input_bits.size());
  for (std::uint32_t level = 0; level < order_.size(); ++level)
    inputs[order_[level].input][order_[level].bit] = input_bit(level);

  std::vector<DiagramWord> words;
  words.reserve(formula.graph.nodes.size());
  for (Graph::Id id = 0; id < formula.graph.nodes.size(); ++id) {
    const Graph::Node& made = formula.graph.nodes[id];
    const Partial<Scalar>& known = formula.known[id];
    const std::uint64_t wanted = formula.needed[id] & known.unknown.bits();
    DiagramWord word;
    word.table = this;
    if (made.op == Op::input) {
      word.bits = inputs[made.value];
    } else if (made.op == Op::multiply) {
      DiagramWord narrow = words[made.a];
      narrow.width = formula.width_of(id);
      word.fill(made.op, narrow, words[made.b], wanted);
    } else if (wanted != 0) {
      word.fill(made.op, words[made.a], words[made.b], wanted);
    }
    for (unsigned i = 0; i < 64; ++i) {
      if (((wanted >> i) & 1) == 0) word.bits[i] = (known.value.bits() >> i) & 1;
    }
    words.push_back(word);
  }
  std::vector<Bits> roots;
  roots.reserve(formula.roots.size());
  for (const Graph::Id root : formula.roots) roots.push_back(words[root].bits);
  return roots;
}

Point Diagrams::point_in(Id diagram, std::size_t inputs) const {
  Point point(inputs);
  while (diagram != always) {
    const std::uint32_t level = nodes_[diagram / 2].level;
    const Id low = branch(diagram, level, &Node::low);
    if (low == never) point[order_[level].input] |= std::uint64_t{1} << order_[level].bit;
    diagram = low == never ? branch(diagram, level, &Node::high) : low;
  }
  return point;
}

Point bits_that_must_be_zero(const Formula& formula, Clock::time_point deadline) {
  constexpr std::size_t most_nodes = 30'000;
  const BitOrder order = orders_for(formula)[0];
  Diagrams diagrams(order, most_nodes, deadline);
  const Diagrams::Bits root = diagrams.draw(formula)[0];
  Point zeros(formula.input_bits.size());
  for (std::uint32_t level = 0; level < order.size(); ++level) {
    const auto excludes_it = [&](Diagrams::Id bit) {
      return diagrams.choose(bit, diagrams.input_bit(level), Diagrams::never) == Diagrams::never;
    };
    if (std::ranges::all_of(root, excludes_it))
      zeros[order[level].input] |= std::uint64_t{1} << order[level].bit;
  }
  return zeros;
}

Finding draw_diagrams(const Formula& formula, std::size_t most_nodes, Clock::time_point deadline) {
  for (BitOrder& order : orders_for(formula)) {
    if (Clock::now() > deadline) break;
    Diagrams diagrams(std::move(order), most_nodes, deadline);
    const Diagrams::Bits root = diagrams.draw(formula)[0];
    for (const Diagrams::Id bit : root) {
      if (bit == Diagrams::never || bit == Diagrams::too_large) continue;
      return {Finding::Kind::found, Method::diagrams,
              diagrams.point_in(bit, formula.input_bits.size())};
    }
    if (std::ranges::count(root, Diagrams::too_large) == 0)
      return {Finding::Kind::none, Method::diagrams};
  }
  return {};
}

}  // namespace bitoracle::proving
