#include <bitoracle/graph.hpp>

#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "cases/random.hpp"
#include "graph/node_hash.hpp"

namespace bitoracle {
namespace {

std::uint64_t mixed(std::uint64_t hash, std::initializer_list<std::uint64_t> words) {
  for (const std::uint64_t word : words) hash = Random(hash, word).bits();
  return hash;
}

std::uint64_t mixed(std::uint64_t hash, const Graph::Node& node) {
  return mixed(hash, {static_cast<std::uint64_t>(node.op), node.a, node.b, node.value});
}

}  // namespace

// Constants become words with no graph in reach, so the one being made belongs to the thread.
class Tracer {
 public:
  Tracer() : outer_(std::exchange(current_, this)) {}
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer() { current_ = outer_; }

  static Traced input(std::size_t lane, std::size_t slot) {
    Traced word;
    word.node_ = {Op::input, 0, 0, lane * slot_count + slot};
    return word;
  }

  static Graph::Id id_of(const Traced& word) {
    if (current_ == nullptr) throw std::logic_error("a Traced works only inside trace()");
    const auto next = static_cast<Graph::Id>(current_->nodes_.size());
    const auto [found, is_new] = current_->ids_.try_emplace(word.node_, next);
    if (is_new) current_->nodes_.push_back(word.node_);
    return found->second;
  }

  // Copies what the word needs, depth first. Compilers differ in the order that they made it in.
  Graph::Id copy_to(Graph& graph, const Traced& word) {
    const Graph::Id root = id_of(word);
    copies_.resize(nodes_.size(), not_copied);
    for (std::vector<Graph::Id> path{root}; copies_[root] == not_copied;) {
      Graph::Node node = nodes_[path.back()];
      if (!node.is_leaf()) {
        if (const Graph::Id first = copies_[node.a] == not_copied ? node.a : node.b;
            copies_[first] == not_copied) {
          path.push_back(first);
          continue;
        }
        node = {node.op, copies_[node.a], copies_[node.b]};
      }
      copies_[path.back()] = static_cast<Graph::Id>(graph.nodes.size());
      graph.nodes.push_back(node);
      path.pop_back();
    }
    return copies_[root];
  }

 private:
  static constexpr Graph::Id not_copied = ~Graph::Id{0};
  static inline thread_local Tracer* current_ = nullptr;

  Tracer* outer_;
  std::vector<Graph::Node> nodes_;
  std::unordered_map<Graph::Node, Graph::Id, NodeHash> ids_;
  std::vector<Graph::Id> copies_;
};

Traced::Traced(Op op, const Traced& a, const Traced& b)
    : node_{op, Tracer::id_of(a), Tracer::id_of(b)} {}

Graph trace(const Form& form, const TracedFunction& function) {
  Tracer tracer;
  std::vector<InputsOf<Traced>> lanes(form.lanes());
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      if (form.slot_width(slot) != 0) lanes[lane][slot] = Tracer::input(lane, slot);
    }
  }
  Graph graph;
  for (unsigned lane = 0; lane < lanes.size(); ++lane) {
    const OutcomeOf<Traced> out = function(lanes, lane);
    graph.outcomes.push_back({tracer.copy_to(graph, out.value), tracer.copy_to(graph, out.defined),
                              tracer.copy_to(graph, out.flags),
                              tracer.copy_to(graph, out.flags_defined)});
  }
  return graph;
}

std::uint64_t Graph::hash(std::uint64_t seed) const {
  for (const Node& node : nodes) seed = mixed(seed, node);
  for (const auto& [value, defined, flags, flags_defined] : outcomes)
    seed = mixed(seed, {value, defined, flags, flags_defined});
  return seed;
}

std::uint64_t hash_of_definition(const Form& form, const std::function<Graph(Behaviours)>& graph) {
  std::uint64_t hash = mixed(0, {form.width});
  for (std::size_t slot = 0; slot < slot_count; ++slot) hash = mixed(hash, {form.slot_width(slot)});
  for (const Behaviours chip : choices_for(form)) hash = graph(chip).hash(hash);
  return hash;
}

std::uint64_t hash_of_definition(const Instruction& instruction) {
  return hash_of_definition(instruction.form(),
                            [&](Behaviours chip) { return graph_of(instruction, chip); });
}

}  // namespace bitoracle
