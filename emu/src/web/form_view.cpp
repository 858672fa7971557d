// The table of forms, and for one of them a case for each of its rules.
#include <bitoracle/cases.hpp>
#include <bitoracle/describe.hpp>

#include <map>

#include "views.hpp"

namespace bitoracle::web {
namespace {

// With data that shows where bits go, and nothing in the old destination and the flags.
std::vector<Inputs> with_telling_data(const Form& form, std::vector<Inputs> lanes) {
  constexpr std::array<std::uint64_t, max_operands> data{0xfedcba98deadbeef, 0x5566778811223344,
                                                         0x00ff00ff0f0f0f0f, 0};
  for (unsigned lane = 0; lane < lanes.size(); ++lane) {
    lanes[lane].dest = lanes[lane].flags = 0;
    for (std::size_t slot = 0; slot < form.operands.size(); ++slot) {
      const Operand& operand = form.operands[slot];
      if (operand.role == Role::data)
        lanes[lane][slot] = form.reads_other_lanes()
                                ? lane
                                : data.at(slot) & ones(std::min(operand.read_width(), form.width));
    }
  }
  return lanes;
}

// Lines from among the first generated cases.
class Examples {
 public:
  explicit Examples(const Instruction& instruction)
      : instruction_(instruction), batch_(instruction.form()) {
    const Form& form = instruction.form();
    const auto cases = sample_cases(form, 1, form.across_warp ? 128 : 768);
    cases->fill(0, static_cast<std::size_t>(cases->size()), batch_);
  }

  std::string usual() const {
    return text_of(with_telling_data(instruction_.form(), batch_.lanes_of(0)));
  }

  // Telling data beats a shorter line.
  std::map<const Rule*, std::string> by_rule() const {
    std::map<const Rule*, std::string> found = shortest(true);
    found.merge(shortest(false));
    return found;
  }

 private:
  std::string text_of(std::vector<Inputs> lanes) const {
    std::string text = format_case_line({&instruction_, std::move(lanes)});
    for (const std::string_view idle : {" flags=0x0", " dest=0x0"}) {
      if (text.ends_with(idle)) text.resize(text.size() - idle.size());
    }
    return text;
  }

  std::map<const Rule*, std::string> shortest(bool is_telling) const {
    std::map<const Rule*, std::string> found;
    for (std::size_t at = 0; at < batch_.cases(); ++at) {
      const auto lanes = is_telling ? with_telling_data(instruction_.form(), batch_.lanes_of(at))
                                    : batch_.lanes_of(at);
      for (const Rule* rule : instruction_.rules_for(lanes)) {
        const std::string text = text_of(lanes);
        if (std::string& best = found[rule]; best.empty() || text.size() < best.size()) best = text;
      }
    }
    return found;
  }

  const Instruction& instruction_;
  CaseBatch batch_;
};

}  // namespace

Json form_view(const Instruction& instruction) {
  const Form& form = instruction.form();
  const Examples examples(instruction);
  auto by_rule = examples.by_rule();
  Json view = Json::parse(to_json(instruction));
  view["syntax"] = syntax_of(form);
  view["example"] = examples.usual();
  for (std::size_t at = 0; at < form.rules.size(); ++at)
    view["rules"][at]["example"] = by_rule[&form.rules[at]];
  return view;
}

Json table_view() {
  Json view;
  for (const Instruction& instruction : instructions()) {
    const Form& form = instruction.form();
    view["forms"].push_back({{"form", form.name},
                             {"family", form.family->name},
                             {"summary", form.summary},
                             {"intrinsic", form.intrinsic}});
  }
  for (const ProfileInfo& info : profiles) view["profiles"].push_back(info.name);
  return view;
}

}  // namespace bitoracle::web
