// Building a program's graph. Unlike a trace, it folds what it can as it goes.
#pragma once

#include <bitoracle/graph.hpp>

#include <optional>
#include <unordered_map>

#include "graph/node_hash.hpp"
#include "graph/partial.hpp"

namespace bitoracle {

inline constexpr std::size_t max_program_nodes = 500'000;

// A program is past one of the stated limits.
struct TooLarge : InputError {
  using InputError::InputError;
};

class Circuit;

// A constant, or a node of a circuit that outlives it.
class Term : public detail::Combined<Term> {
 public:
  Term(std::uint64_t constant = 0) : word_(constant) {}

  static Term combine(Op op, const Term& a, const Term& b);

  bool is_constant() const { return circuit_ == nullptr; }
  bool is(std::uint64_t constant) const { return is_constant() && word_ == constant; }
  bool is_same_as(const Term& other) const {
    return circuit_ == other.circuit_ && word_ == other.word_;
  }
  // The bits that are 1 for all inputs, which for a constant is its value; and that may be.
  std::uint64_t least() const { return known().value.bits(); }
  std::uint64_t most() const { return known().possible().bits(); }

 private:
  friend class Circuit;
  Term(Circuit* circuit, Graph::Id id) : circuit_(circuit), word_(id) {}
  Partial<Scalar> known() const;

  Circuit* circuit_ = nullptr;
  std::uint64_t word_;
};

// The part of a circuit that some terms need.
struct Formula {
  Graph graph;
  std::vector<Graph::Id> roots;
  // For each node:
  std::vector<Partial<Scalar>> known;
  std::vector<std::uint64_t> needed;  // the bits that a root may depend on
  // For each of the circuit's inputs, the same.
  std::vector<std::uint64_t> input_bits;

  // Its needed bits above this are 0.
  unsigned width_of(Graph::Id id) const;

  template <Word W>
  std::vector<W> run(std::span<const W> inputs) const {
    const auto words = graph.run_nodes<W>([&](std::uint64_t at) { return inputs[at]; });
    std::vector<W> results;
    results.reserve(roots.size());
    for (const Graph::Id root : roots) results.push_back(words[root]);
    return results;
  }
};

class Circuit {
 public:
  Circuit() = default;
  Circuit(const Circuit&) = delete;
  Circuit& operator=(const Circuit&) = delete;

  // Inputs are numbered from 0. Operations throw TooLarge past max_program_nodes.
  Term new_input(unsigned width);
  Formula formula(const std::vector<Term>& roots);

 private:
  friend class Term;
  Term combine(Op op, Term a, Term b);
  std::optional<Term> simplified(Op op, const Term& a, const Term& b);
  std::optional<std::pair<Term, Term>> operands_if(Op op, const Term& term);
  bool are_opposite(const Term& a, const Term& b);
  Graph::Id id_of(const Term& term);
  Graph::Id add(const Graph::Node& node, const Partial<Scalar>& known);

  std::vector<Graph::Node> nodes_;
  std::vector<Partial<Scalar>> known_;
  std::unordered_map<Graph::Node, Graph::Id, NodeHash> ids_;
  std::size_t input_count_ = 0;
};

inline Term Term::combine(Op op, const Term& a, const Term& b) {
  Circuit* const circuit = a.is_constant() ? b.circuit_ : a.circuit_;
  if (circuit == nullptr) return detail::apply_op<Scalar>(op, a.word_, b.word_).bits();
  return circuit->combine(op, a, b);
}

inline Partial<Scalar> Term::known() const {
  return is_constant() ? Partial<Scalar>{word_, 0} : circuit_->known_[word_];
}

}  // namespace bitoracle
