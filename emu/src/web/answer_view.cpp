#include <bitoracle/describe.hpp>

#include <fmt/core.h>

#include "answer/digits.hpp"
#include "views.hpp"

namespace bitoracle::web {
namespace {

Json cell_of(const Outcome& bits, unsigned bit) {
  return {{"bit", bit}, {"digit", digits_of({bits.value >> bit, bits.defined >> bit}, 1, 1)}};
}

// Cells run from the top bit down.
Json row_of(std::string_view name, const Outcome& bits, unsigned width) {
  Json row{{"name", name},
           {"hex", "0x" + digits_of(bits, width, 4)},
           {"decimal", decimal_of(bits, width)}};
  for (unsigned bit = width; bit-- > 0;) row["cells"].push_back(cell_of(bits, bit));
  return row;
}

Json row_of_flags(std::span<const Flag> flags, const Outcome& bits) {
  Json row{{"name", flags[0].name == "p" ? "predicate" : "flags"}, {"hex", ""}, {"decimal", ""}};
  for (const auto& [name, bit] : flags) {
    row["cells"].push_back(cell_of(bits, static_cast<unsigned>(std::countr_zero(bit))));
    row["cells"].back()["label"] = name;
  }
  return row;
}

Json output_rows(const Subject& subject) {
  const Outcome& outcome = subject.outcome;
  Json rows = Json::array({row_of("result", outcome, subject.width)});
  if (!subject.flags().empty())
    rows.push_back(row_of_flags(subject.flags(), {outcome.flags, outcome.flags_defined}));
  return rows;
}

// Only where they differ.
Json chips_of(const Subject& subject) {
  Json chips = Json::array();
  bool is_telling = false;
  for (const ProfileInfo& info : profiles) {
    const Answer* const answer = subject.answer();
    if (answer != nullptr && info.profile != Profile::portable &&
        info.family != answer->spelled.line.instruction->form().family->name)
      continue;
    const Subject under(subject.text, info.profile, subject.lane);
    const bool is_measured = answer == nullptr || under.answer()->profile == info.profile;
    // A program has no one family, so a profile is shown where it changes something.
    if (answer == nullptr && info.profile != Profile::portable && info.profile != subject.profile &&
        chips[0]["outputs"] == output_rows(under))
      continue;
    chips.push_back(
        {{"profile", info.name},
         {"meaning", is_measured ? std::string(info.meaning)
                                 : why_not_in_effect(answer->spelled.line, info.profile)},
         {"measured", is_measured},
         {"outputs", output_rows(under)}});
    is_telling = is_telling || chips.back()["outputs"] != chips[0]["outputs"];
  }
  return is_telling ? chips : Json::array();
}

void add_instruction(Json& view, const Subject& subject, const Answer& answer) {
  const SpelledLine& spelled = answer.spelled;
  view["answer"] = Json::parse(to_json(answer));
  view["text"] = format_answer(answer, {.diagram = true});
  view["form"] = spelled.line.instruction->form().name;
  for (const Rule* rule : answer.rules)
    view["notes"].push_back(
        {{"name", rule->name}, {"kind", name_of(rule->kind)}, {"text", text_of(*rule)}});
  const auto note = [&](const std::string& text) {
    view["notes"].push_back({{"name", ""}, {"kind", "note"}, {"text", text}});
  };
  if (answer.profile != answer.asked)
    note(why_not_in_effect(spelled.line, answer.asked) + ", so this is portable's answer.");
  if (!spelled.false_guard.empty()) note(spelled.false_guard + " is false, so nothing runs.");
  for (std::size_t lane = 0; answer.outcomes.size() > 1 && lane < answer.outcomes.size(); ++lane)
    view["lanes"].push_back(digits_of(answer.outcomes[lane], subject.width, 4));
}

void add_program(Json& view, const Evaluation& evaluation) {
  view["answer"] = Json::parse(to_json(evaluation));
  view["text"] = format_evaluation(evaluation);
  for (const std::string& cause : evaluation.causes)
    view["notes"].push_back({{"name", ""}, {"kind", "undefined"}, {"text", cause}});
  for (const std::string& note : evaluation.notes)
    view["notes"].push_back({{"name", ""}, {"kind", "note"}, {"text", note}});
}

}  // namespace

Json answer_view(const Subject& subject) {
  Json view{{"inputs", Json::array()},     {"outputs", output_rows(subject)},
            {"notes", Json::array()},      {"chips", chips_of(subject)},
            {"lanes", Json::array()},      {"lane", subject.lane},
            {"twins", twins_view(subject)}};
  for (const ShownInput& input : subject.inputs) {
    const Outcome bits{input.value, ones(input.width)};
    view["inputs"].push_back(input.is_flags ? row_of_flags(subject.flags(), bits)
                                            : row_of(input.name, bits, input.width));
  }
  subject.answer() != nullptr ? add_instruction(view, subject, *subject.answer())
                              : add_program(view, *subject.evaluation());
  if (const Json& answer = view["answer"]; answer.contains("conforms")) {
    const Json conforms = answer["conforms"];
    view["claim"] = conforms.is_null() ? "cannot be judged, since none of it is defined"
                    : conforms == true ? "conforms"
                                       : "is wrong";
  }
  return view;
}

Json bits_view(const BitMap& map) {
  Json row{{"name", map.result.empty() ? "result" : map.result}, {"hex", ""}, {"decimal", ""}};
  for (std::size_t bit = map.bits.size(); bit-- > 0;) {
    const BitSource& source = map.bits[bit];
    const bool is_moved = !source.input.empty();
    Json cell{{"bit", bit}, {"digit", is_moved ? std::to_string(source.bit) : to_string(source)}};
    if (is_moved)
      cell["label"] = (source.kind == BitSource::Kind::inverse ? "~" : "") + source.input;
    row["cells"].push_back(cell);
  }
  Json view{{"answer", Json::parse(to_json(map))}, {"text", format_bits(map)}, {"map", row}};
  if (map.undecided != 0) view["needs"] = "Some bits need a solver.";
  return view;
}

}  // namespace bitoracle::web
