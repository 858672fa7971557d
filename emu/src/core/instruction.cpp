#include <bitoracle/detail/compare.hpp>
#include <bitoracle/instruction.hpp>

#include <fmt/core.h>

#include "fit.hpp"
#include "program/c/calls.hpp"

namespace bitoracle {
namespace {

// The rules that hold in some lane, and that `keep(rule, lane, situation)` accepts there.
template <class Keep>
std::vector<const Rule*> rules_where(const Instruction& instruction, std::span<const Inputs> lanes,
                                     Behaviours chip, Keep keep) {
  std::vector<Outcome> portable(lanes.size());
  instruction.evaluate(lanes, portable);
  std::vector<const Rule*> found;
  const auto add_if_it_holds = [&](const Rule& rule) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      const Situation situation{lanes[lane], portable[lane], instruction.form().width};
      if (rule.applies(situation) && keep(rule, lane, situation)) return found.push_back(&rule);
    }
  };
  if (const Rule* alias = instruction.form().alias_rule(chip)) add_if_it_holds(*alias);
  for (const Rule& rule : instruction.as_run_on(chip).form().rules) {
    if (rule.kind != RuleKind::compiler_fault && rule.kind != RuleKind::alias)
      add_if_it_holds(rule);
  }
  return found;
}

}  // namespace

Outcome Instruction::evaluate(const Inputs& inputs, Behaviours chip) const {
  Outcome outcome;
  evaluate({&inputs, 1}, {&outcome, 1}, chip);
  return outcome;
}

void Instruction::evaluate(std::span<const Inputs> lanes, std::span<Outcome> outcomes,
                           Behaviours chip) const {
  if (form_->across_warp && lanes.size() != form_->lanes()) {
    throw InputError(
        fmt::format("{} works across a warp, and needs {} lanes", form_->name, form_->lanes()));
  }
  if (outcomes.size() != lanes.size()) throw InputError("each lane needs one outcome");
  for (const Inputs& lane : lanes) {
    std::uint64_t misfits = (lane.dest & beyond_.dest) | (lane.flags & beyond_.flags);
    for (std::size_t slot = 0; slot < max_operands; ++slot)
      misfits |= lane.operands[slot] & beyond_.operands[slot];
    for (std::size_t slot = 0; misfits != 0 && slot < slot_count; ++slot)
      require_fit(*form_, slot, lane[slot]);
    require_accepted(*form_, lane);
  }
  if (is_in_table()) return semantics_(lanes, outcomes, chip);
  const Graph& graph = program::graph_of_call(*this);
  std::ranges::transform(lanes, outcomes.begin(), [&](const Inputs& in) {
    const InputsOf<Scalar> words{{in[0], in[1], in[2], in[3]}};
    return to_outcome(graph.run<Scalar>({&words, 1})[0]);
  });
}

const Instruction& Instruction::as_run_on(Behaviours chip) const {
  if (form_->alias_rule(chip) == nullptr) return *this;
  return find_instruction(
      fmt::format("{}{}", form_->runs_as, form_->name.substr(form_->mnemonic().size())));
}

std::vector<Behaviours> choices_for(const Form& form) {
  std::vector<Behaviours> choices(1);
  for (const Rule& rule : form.rules) {
    const std::size_t without = choices.size();
    for (const Behaviour& behaviour : rule.behaviours) {
      for (std::size_t i = 0; i < without; ++i) choices.push_back(choices[i] | behaviour.alone());
    }
  }
  return choices;
}

std::vector<const Rule*> Instruction::rules_for(std::span<const Inputs> lanes,
                                                Behaviours chip) const {
  return rules_where(*this, lanes, chip, [](const auto&...) { return true; });
}

std::vector<const Rule*> Instruction::rules_broken_by(std::span<const Inputs> lanes,
                                                      std::span<const Outcome> claimed,
                                                      Behaviours chip) const {
  std::vector<Outcome> right(lanes.size());
  evaluate(lanes, right, chip);
  return rules_where(
      *this, lanes, chip, [&](const Rule& rule, std::size_t lane, const Situation& situation) {
        const Verdict verdict = judge({&right[lane], 1}, claimed.subspan(lane, 1));
        const OutputBits bits = rule.bears_on(situation);
        return ((verdict.wrong_value_bits & bits.value) | (verdict.wrong_flag_bits & bits.flags)) !=
               0;
      });
}

}  // namespace bitoracle
