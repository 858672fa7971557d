#include <bitoracle/compare.hpp>
#include <bitoracle/instruction.hpp>
#include <bitoracle/table.hpp>

#include <algorithm>

#include "fit.hpp"

namespace bitoracle {
namespace {

template <class Row>
Outcome semantics_of(std::span<const Inputs> lanes, unsigned lane, Profile profile) {
  if constexpr (Row::form.across_warp) {
    return Row::evaluate_lane(lanes.first<warp_size>(), lane, profile);
  } else {
    const Inputs& in = lanes[lane];
    const InputsOf<Scalar> words{{in[0], in[1], in[2], in[3]}, in.dest, in.flags};
    return to_outcome(Row::evaluate(words, profile));
  }
}

// The rules that hold in some lane, and that `keep(rule, lane, situation)` accepts there.
template <class Keep>
std::vector<const Rule*> rules_where(const Instruction& instruction, std::span<const Inputs> lanes,
                                     Profile profile, Keep keep) {
  std::vector<Outcome> portable(lanes.size());
  instruction.evaluate(lanes, portable);
  std::vector<const Rule*> found;
  for (const Rule& rule : instruction.form().rules_under(profile)) {
    if (rule.kind == RuleKind::compiler_fault) continue;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      const Situation situation{lanes[lane], portable[lane], instruction.form().width};
      if (!rule.applies(situation) || !keep(rule, lane, situation)) continue;
      found.push_back(&rule);
      break;
    }
  }
  return found;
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

Outcome Instruction::evaluate(const Inputs& inputs, Profile profile) const {
  Outcome outcome;
  evaluate({&inputs, 1}, {&outcome, 1}, profile);
  return outcome;
}

void Instruction::evaluate(std::span<const Inputs> lanes, std::span<Outcome> outcomes,
                           Profile profile) const {
  if (form_->across_warp && lanes.size() != warp_size) {
    throw InputError(std::string(form_->name) + " works across a warp, and needs 32 lanes");
  }
  if (outcomes.size() != lanes.size()) throw InputError("each lane needs one outcome");
  for (unsigned lane = 0; lane < lanes.size(); ++lane) {
    for (std::size_t slot = 0; slot < slot_count; ++slot)
      require_fit(*form_, slot, lanes[lane][slot]);
    outcomes[lane] = semantics_(lanes, lane, profile);
  }
}

std::vector<const Rule*> Instruction::rules_for(std::span<const Inputs> lanes,
                                                Profile profile) const {
  return rules_where(*this, lanes, profile, [](const auto&...) { return true; });
}

std::vector<const Rule*> Instruction::rules_broken_by(std::span<const Inputs> lanes,
                                                      std::span<const Outcome> claimed,
                                                      Profile profile) const {
  std::vector<Outcome> right(lanes.size());
  evaluate(lanes, right, profile);
  return rules_where(
      *this, lanes, profile, [&](const Rule& rule, std::size_t lane, const Situation& situation) {
        const Verdict verdict = judge({&right[lane], 1}, claimed.subspan(lane, 1));
        const OutputBits bits = rule.bears_on(situation);
        return ((verdict.wrong_value_bits & bits.value) | (verdict.wrong_flag_bits & bits.flags)) !=
               0;
      });
}

}  // namespace bitoracle
