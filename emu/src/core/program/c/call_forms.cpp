// Calls as forms, outside the table.
#include <fmt/core.h>

#include <deque>
#include <mutex>

#include "program/c/evaluator.hpp"

namespace bitoracle::program {
namespace {

struct CallForms {
  CallForms() {
    for (const Call& call : calls()) {
      forms.push_back(form_of(call));
      rows.emplace_back(forms.back(), nullptr, instructions().size() + rows.size());
    }
  }

  std::string_view keep(std::string text) { return texts.emplace_back(std::move(text)); }

  Form form_of(const Call& call) {
    const unsigned width = call.parameters[0].type.width;
    Form form{
        .name = keep(fmt::format("{}{}", call.function,
                                 call.is_overloaded ? fmt::format(".u{}", width) : "")),
        .family = &families.emplace_back(
            Family{.name = "c", .manual = call.manual, .base = "a compiler that has it"}),
        .summary = keep("a function that gives " + call.body),
        .width = width,
        .result_width = std::max(call.result.width, 8U),
        .section = call.function,
        .remark =
            "It is defined by that expression, and has only the evidence of the forms in it."};
    for (const auto& [name, type] : call.parameters) {
      form.operands.push_back({name, type.width,
                               name == "n"     ? Role::count
                               : name == "pos" ? Role::position
                               : name == "len" ? Role::length
                                               : Role::data});
    }
    if (!call.undefined_when.empty()) {
      form.rules = {{"precondition", RuleKind::undefined,
                     keep("It is undefined if " + call.undefined_when + "."),
                     [](const Situation& s) { return s.out.defined == 0; }}};
    }
    return form;
  }

  std::deque<std::string> texts;
  std::deque<Family> families;
  std::deque<Form> forms;
  std::vector<Instruction> rows;
};

Graph trace_call(const Call& call, const Form& form) {
  const Bounds no_loops;
  Machine machine({}, Profile::portable, &no_loops);
  std::vector<Typed> arguments;
  for (const Call::Parameter& parameter : call.parameters)
    arguments.push_back({Bits(machine.circuit.new_input(parameter.type.width)), parameter.type});
  const Bits bits = run_call(machine, call, arguments).bits;
  const Term defined = ~(bits.undefined | machine.spoiled.undefined) & ones(form.result_width);
  Formula formula = machine.circuit.formula({bits.value & defined, defined, 0});
  const std::vector<Graph::Id>& roots = formula.roots;
  formula.graph.outcomes = {{roots[0], roots[1], roots[2], roots[2]}};
  return std::move(formula.graph);
}

}  // namespace

std::span<const Instruction> call_instructions() {
  static const CallForms all;
  return all.rows;
}

const Graph& graph_of_call(const Instruction& instruction) {
  static std::mutex mutex;
  static std::map<std::size_t, Graph> graphs;
  const std::scoped_lock lock(mutex);
  Graph& graph = graphs[instruction.row()];
  if (graph.nodes.empty())
    graph = trace_call(calls()[instruction.row() - instructions().size()], instruction.form());
  return graph;
}

}  // namespace bitoracle::program
