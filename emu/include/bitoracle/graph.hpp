// A form's definition as a graph of word operations, masks of defined bits included.
#pragma once

#include <bitoracle/instruction.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace bitoracle {

enum class Op : std::uint8_t {
  input,
  constant,
  bit_not,
  bit_and,
  bit_or,
  bit_xor,
  add,
  subtract,
  shift_left,
  shift_right,
  is_equal,
  is_less,
  // No form has these, but programs do. They are unsigned.
  multiply,
  divide,     // by 0 gives 0
  remainder,  // by 0 gives the dividend
};

namespace detail {

template <Word W>
W long_multiply(const W& a, const W& b) {
  W product = 0;
  for (unsigned bit = 0; bit < 64; ++bit) product = product + ((a << W(bit)) & is_set(b, bit));
  return product;
}

template <Word W>
W long_divide(Op op, W rest, const W& divisor) {
  W quotient = 0;
  for (unsigned bit = 64; bit-- > 0;) {
    const W fits = ~is_less(rest >> W(bit), divisor);
    rest = rest - ((divisor << W(bit)) & fits);
    quotient = quotient | (fits & W(std::uint64_t{1} << bit));
  }
  return op == Op::divide ? quotient & ~is_zero(divisor) : rest;
}

// With only the operators of a Word.
template <Word W>
W apply_operators(Op op, const W& a, const W& b) {
  if (op == Op::bit_not) return ~a;
  if (op == Op::bit_and) return a & b;
  if (op == Op::bit_or) return a | b;
  if (op == Op::bit_xor) return a ^ b;
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  if (op == Op::shift_left) return a << b;
  if (op == Op::shift_right) return a >> b;
  if (op == Op::is_equal) return is_equal(a, b);
  if (op == Op::is_less) return is_less(a, b);
  return op == Op::multiply ? long_multiply(a, b) : long_divide(op, a, b);
}

template <Word W>
W apply_op(Op op, const W& a, const W& b) {
  if constexpr (requires { W::combine(op, a, b); }) {
    return W::combine(op, a, b);
  } else {
    if constexpr (std::same_as<W, Scalar>) {
      if (op == Op::multiply) return a.bits() * b.bits();
      if (op == Op::divide) return b.bits() == 0 ? 0 : a.bits() / b.bits();
      if (op == Op::remainder) return b.bits() == 0 ? a : a.bits() % b.bits();
    }
    return apply_operators(op, a, b);
  }
}

// Makes a Word of a class that has `static W combine(Op, const W&, const W&)`.
template <class W>
struct Combined {
  friend W operator~(const W& a) { return W::combine(Op::bit_not, a, a); }
  friend W operator&(const W& a, const W& b) { return W::combine(Op::bit_and, a, b); }
  friend W operator|(const W& a, const W& b) { return W::combine(Op::bit_or, a, b); }
  friend W operator^(const W& a, const W& b) { return W::combine(Op::bit_xor, a, b); }
  friend W operator+(const W& a, const W& b) { return W::combine(Op::add, a, b); }
  friend W operator-(const W& a, const W& b) { return W::combine(Op::subtract, a, b); }
  friend W operator<<(const W& a, const W& n) { return W::combine(Op::shift_left, a, n); }
  friend W operator>>(const W& a, const W& n) { return W::combine(Op::shift_right, a, n); }
  friend W is_equal(const W& a, const W& b) { return W::combine(Op::is_equal, a, b); }
  friend W is_less(const W& a, const W& b) { return W::combine(Op::is_less, a, b); }
};

}  // namespace detail

// Nothing is folded, so a graph means on any Word what its definition means on that Word.
struct Graph {
  using Id = std::uint32_t;

  struct Node {
    Op op;
    Id a = 0;  // earlier nodes. bit_not has its one operand in both.
    Id b = 0;
    std::uint64_t value = 0;  // a constant; or for an input, lane * slot_count + slot

    bool is_leaf() const { return op == Op::input || op == Op::constant; }
    bool operator==(const Node&) const = default;
  };

  // Each is needed, and stands once, in an order that does not depend on the compiler.
  std::vector<Node> nodes;
  std::vector<OutcomeOf<Id>> outcomes;  // one for each lane

  bool operator==(const Graph&) const = default;

  // The same on every machine. It tells of a change, and is no defence against forgery.
  std::uint64_t hash(std::uint64_t seed = 0) const;

  // Each input must fit its slot. Throws InputError for another number of lanes.
  template <Word W>
  std::vector<OutcomeOf<W>> run(std::span<const InputsOf<W>> lanes) const {
    if (lanes.size() != outcomes.size())
      throw InputError("a graph needs inputs for each of its lanes");
    const std::vector<W> words =
        run_nodes<W>([&](std::uint64_t at) { return lanes[at / slot_count][at % slot_count]; });
    std::vector<OutcomeOf<W>> results;
    results.reserve(outcomes.size());
    for (const auto& [value, defined, flags, flags_defined] : outcomes)
      results.push_back({words[value], words[defined], words[flags], words[flags_defined]});
    return results;
  }

  // The word of each node. `input` takes an input node's value.
  template <Word W, class Input>
  std::vector<W> run_nodes(Input input) const {
    std::vector<W> words;
    words.reserve(nodes.size());
    for (const Node& node : nodes) {
      words.push_back(node.op == Op::input ? W(input(node.value))
                      : node.op == Op::constant
                          ? W(node.value)
                          : detail::apply_op(node.op, words[node.a], words[node.b]));
    }
    return words;
  }
};

Graph graph_of(const Instruction& instruction, Behaviours chip = {});

// A Word that records what is done to it. Its operations work only inside trace().
class Traced : public detail::Combined<Traced> {
 public:
  Traced(std::uint64_t constant = 0) : node_{Op::constant, 0, 0, constant} {}

  static Traced combine(Op op, const Traced& a, const Traced& b) { return {op, a, b}; }

 private:
  friend class Tracer;
  Traced(Op op, const Traced& a, const Traced& b);

  Graph::Node node_;
};

using TracedFunction =
    std::function<OutcomeOf<Traced>(std::span<const InputsOf<Traced>> lanes, unsigned lane)>;

// The graph of any function of a form's inputs.
Graph trace(const Form& form, const TracedFunction& function);

// A hash of a form's inputs, and of a graph for each choice among its behaviours.
std::uint64_t hash_of_definition(const Form& form, const std::function<Graph(Behaviours)>& graph);
std::uint64_t hash_of_definition(const Instruction& instruction);

}  // namespace bitoracle
