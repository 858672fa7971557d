#include "graph/circuit.hpp"

#include <bit>

#include "text/text.hpp"

namespace bitoracle {
namespace {

bool commutes(Op op) {
  return op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor || op == Op::add ||
         op == Op::multiply || op == Op::is_equal;
}

// The bits of a and of b that the `needed` bits of a result depend on. Only a constant may excuse
// the other operand: two that are each known to be 0 must not excuse each other.
std::pair<std::uint64_t, std::uint64_t> needed_of_operands(Op op, const Graph::Node& b,
                                                           Scalar needed) {
  const bool is_constant = b.op == Op::constant;
  const std::uint64_t same = needed.bits();
  const std::uint64_t below = fill_downwards(needed).bits();
  const std::uint64_t all = same == 0 ? 0 : ones(64);
  switch (op) {
    case Op::bit_and:
      return {is_constant ? same & b.value : same, same};
    case Op::bit_or:
      return {is_constant ? same & ~b.value : same, same};
    case Op::bit_not:
    case Op::bit_xor:
      return {same, same};
    case Op::add:
    case Op::subtract:
    case Op::multiply:
      return {below, below};
    case Op::shift_left:
      return {is_constant ? (needed >> b.value).bits() : below, all};
    case Op::shift_right:
      return {(is_constant ? needed << b.value : fill_upwards(needed)).bits(), all};
    default:
      return {all, all};
  }
}

}  // namespace

Graph::Id Circuit::add(const Graph::Node& node, const Partial<Scalar>& known) {
  const auto [found, is_new] = ids_.try_emplace(node, static_cast<Graph::Id>(nodes_.size()));
  if (!is_new) return found->second;
  nodes_.push_back(node);
  known_.push_back(known);
  if (nodes_.size() > max_program_nodes)
    throw TooLarge("the program is past the limit of " + grouped(max_program_nodes) +
                   " operations");
  return found->second;
}

Graph::Id Circuit::id_of(const Term& term) {
  return term.is_constant() ? add({Op::constant, 0, 0, term.word_}, term.known())
                            : static_cast<Graph::Id>(term.word_);
}

Term Circuit::new_input(unsigned width) {
  return {this, add({Op::input, 0, 0, input_count_++}, {0, ones(width)})};
}

std::optional<std::pair<Term, Term>> Circuit::operands_if(Op op, const Term& term) {
  if (term.is_constant() || nodes_[term.word_].op != op) return std::nullopt;
  const auto at = [&](Graph::Id id) {
    return nodes_[id].op == Op::constant ? Term(nodes_[id].value) : Term(this, id);
  };
  return std::pair(at(nodes_[term.word_].a), at(nodes_[term.word_].b));
}

bool Circuit::are_opposite(const Term& a, const Term& b) {
  const auto negates = [&](const Term& outer, const Term& inner) {
    const auto operands = operands_if(Op::bit_not, outer);
    return operands && operands->first.is_same_as(inner);
  };
  return negates(a, b) || negates(b, a);
}

std::optional<Term> Circuit::simplified(Op op, const Term& a, const Term& b) {
  const bool same = a.is_same_as(b);
  const auto covers = [](const Term& big, const Term& small) {
    return (small.most() & ~big.least()) == 0;
  };
  if (op == Op::bit_not) {
    if (const auto inner = operands_if(op, a)) return inner->first;
  } else if (op == Op::bit_and) {
    if (same || covers(b, a)) return a;
    if (covers(a, b)) return b;
    if (are_opposite(a, b)) return 0;
  } else if (op == Op::bit_or) {
    if (same || covers(a, b)) return a;
    if (covers(b, a)) return b;
    if (are_opposite(a, b)) return ones(64);
    // Where the two ways of a branch meet: (r & c) | (r & ~c) is r.
    const auto left = operands_if(Op::bit_and, a);
    const auto right = operands_if(Op::bit_and, b);
    if (!left || !right) return std::nullopt;
    for (const auto& [r, c] : {*left, std::pair(left->second, left->first)}) {
      if ((r.is_same_as(right->first) && are_opposite(c, right->second)) ||
          (r.is_same_as(right->second) && are_opposite(c, right->first)))
        return r;
    }
  } else if (op == Op::is_equal || op == Op::is_less) {
    if (same) return op == Op::is_equal ? ones(64) : 0;
  } else if (op == Op::multiply || op == Op::divide) {
    if (b.is(1)) return a;
  } else if (b.is(0)) {
    return a;
  } else if (same && (op == Op::bit_xor || op == Op::subtract)) {
    return 0;
  }
  return std::nullopt;
}

Term Circuit::combine(Op op, Term a, Term b) {
  if (commutes(op) && (a.is_constant() || (!b.is_constant() && a.word_ > b.word_))) std::swap(a, b);
  const auto known = Partial<Scalar>::of(op, a.known(), b.known());
  if (known.unknown.bits() == 0) return known.value.bits();
  if (const auto simple = simplified(op, a, b)) return *simple;
  return {this, add({op, id_of(a), id_of(b)}, known)};
}

Formula Circuit::formula(const std::vector<Term>& roots) {
  Formula part;
  for (const Term& root : roots) part.roots.push_back(id_of(root));
  std::vector<std::uint64_t> needed(nodes_.size());
  std::vector<bool> is_used(nodes_.size());
  for (const Graph::Id root : part.roots) {
    needed[root] = ones(64);
    is_used[root] = true;
  }
  for (std::size_t id = nodes_.size(); id-- > 0;) {
    const Graph::Node& node = nodes_[id];
    if (!is_used[id] || node.is_leaf()) continue;
    const auto [of_a, of_b] = needed_of_operands(node.op, nodes_[node.b], needed[id]);
    needed[node.a] |= of_a;
    needed[node.b] |= of_b;
    is_used[node.a] = is_used[node.b] = true;
  }

  part.input_bits.resize(input_count_);
  std::vector<Graph::Id> copies(nodes_.size());
  for (std::size_t id = 0; id < nodes_.size(); ++id) {
    if (!is_used[id]) continue;
    Graph::Node node = nodes_[id];
    if (!node.is_leaf()) node = {node.op, copies[node.a], copies[node.b]};
    if (node.op == Op::input) part.input_bits[node.value] = needed[id] & known_[id].unknown.bits();
    copies[id] = static_cast<Graph::Id>(part.graph.nodes.size());
    part.graph.nodes.push_back(node);
    part.known.push_back(known_[id]);
    part.needed.push_back(needed[id]);
  }
  for (Graph::Id& root : part.roots) root = copies[root];
  return part;
}

unsigned Formula::width_of(Graph::Id id) const {
  return static_cast<unsigned>(std::bit_width(needed[id] & known[id].possible().bits()));
}

}  // namespace bitoracle
