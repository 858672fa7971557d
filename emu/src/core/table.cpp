// The table, instantiated on integers and on traced words.
#include <bitoracle/detail/table.hpp>
#include <bitoracle/graph.hpp>

#include <algorithm>

#include "program/c/calls.hpp"

namespace bitoracle {
namespace {

template <class Row>
void semantics_of(std::span<const Inputs> lanes, std::span<Outcome> outcomes, Behaviours chip) {
  std::array<InputsOf<Scalar>, Row::form.lanes()> words;
  for (std::size_t first = 0; first < lanes.size(); first += words.size()) {
    std::ranges::transform(lanes.subspan(first, words.size()), words.begin(), [](const Inputs& in) {
      return InputsOf<Scalar>{{in[0], in[1], in[2], in[3]}, in.dest, in.flags};
    });
    for (unsigned lane = 0; lane < words.size(); ++lane)
      outcomes[first + lane] = to_outcome(evaluate_row<Row, Scalar>(words, lane, chip));
  }
}

}  // namespace

std::span<const Instruction> instructions() {
  static const std::vector<Instruction> all = [] {
    std::vector<Instruction> rows;
    Table::for_each(
        [&]<class Row>() { rows.emplace_back(Row::form, semantics_of<Row>, rows.size()); });
    return rows;
  }();
  return all;
}

Graph graph_of(const Instruction& instruction, Behaviours chip) {
  if (!instruction.is_in_table()) return program::graph_of_call(instruction);
  static const auto rows = [] {
    std::vector<OutcomeOf<Traced> (*)(Lanes<Traced>, unsigned, Behaviours)> all;
    Table::for_each([&]<class Row>() { all.push_back(evaluate_row<Row, Traced>); });
    return all;
  }();
  return trace(instruction.form(), [&](Lanes<Traced> lanes, unsigned lane) {
    return rows[instruction.row()](lanes, lane, chip);
  });
}

}  // namespace bitoracle
