#include "json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "describe.hpp"
#include "evidence.hpp"

namespace bitoracle::cli {
namespace {

using Json = nlohmann::ordered_json;

// A file name or a device name need not be valid UTF-8.
std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string hex(std::uint64_t bits) { return fmt::format("{:#x}", bits); }

// One string, or 32 where the lanes differ.
Json operand_json(std::span<const Inputs> lanes, std::size_t slot) {
  const auto as_first = [&](const Inputs& lane) { return lane[slot] == lanes[0][slot]; };
  if (std::ranges::all_of(lanes, as_first)) return hex(lanes[0][slot]);
  Json list = Json::array();
  for (const Inputs& lane : lanes) list.push_back(hex(lane[slot]));
  return list;
}

Json outcome_json(const Form& form, const Outcome& outcome) {
  Json json{{"value", hex(outcome.value)}, {"defined", hex(outcome.defined)}};
  if (form.has_predicate) {
    json["predicate"] = outcome.flags_defined != 0 ? Json(outcome.flags != 0) : Json();
  } else if (form.flags_out_mask() != 0) {
    json["flags"] = hex(outcome.flags);
    json["flags_defined"] = hex(outcome.flags_defined);
  }
  return json;
}

Json outcomes_json(const Form& form, std::span<const Outcome> outcomes) {
  if (outcomes.size() == 1) return outcome_json(form, outcomes[0]);
  Json json;
  for (const Outcome& outcome : outcomes) json["lanes"].push_back(outcome_json(form, outcome));
  return json;
}

Json operands_json(const CaseLine& line) {
  const Form& form = line.instruction->form();
  Json json{{"form", form.name}, {"operands", Json::array()}};
  for (std::size_t slot = 0; slot < form.operands.size(); ++slot)
    json["operands"].push_back(operand_json(line.lanes, slot));
  return json;
}

Json counts_json(Json json, const CheckTotals& totals) {
  json.update({{"cases", totals.cases},
               {"mismatches", totals.mismatches},
               {"not_judged", totals.not_judged},
               {"bits_compared", totals.bits_compared},
               {"bits_undefined", totals.bits_undefined},
               {"unsupported", totals.unsupported},
               {"unanswered", totals.unanswered},
               {"without_flags", totals.without_flags}});
  return json;
}

}  // namespace

std::string form_json(const Form& form) {
  Json json{{"form", form.name},
            {"family", name_of(form.family)},
            {"summary", form.summary},
            {"operands", Json::array()},
            {"width", form.width},
            {"result_width", form.result_width},
            {"takes_dest", form.takes_dest},
            {"lanes", form.lanes()},
            {"needs", needs_of(form)},
            {"manual", source_of(form)},
            {"note", form.remark},
            {"rules", Json::array()},
            {"evidence", Json::array()}};
  for (const Operand& operand : form.operands) {
    json["operands"].push_back(
        {{"name", operand.name}, {"width", operand.width}, {"role", name_of(operand.role)}});
  }
  for (const Rule& rule : form.rules)
    json["rules"].push_back(
        {{"name", rule.name}, {"kind", name_of(rule.kind)}, {"text", rule.text}});
  for (const Evidence& item : evidence_for(form.name))
    json["evidence"].push_back({{"source", item.source}, {"extent", item.extent}});
  return line_of(json);
}

std::string eval_json(const SpelledLine& spelled, std::span<const Outcome> outcomes,
                      Profile asked) {
  const Profile profile = profile_in_effect(spelled, asked);
  const CaseLine& line = spelled.line;
  const Form& form = line.instruction->form();
  Json json = operands_json(line);
  if (line.lanes[0].dest != 0) json["dest"] = hex(line.lanes[0].dest);
  if (line.lanes[0].flags != 0) json["flags_in"] = hex(line.lanes[0].flags);
  json["profile"] = name_of(profile);
  if (profile != asked) json["profile_note"] = why_not_in_effect(spelled, asked);
  json.update(outcomes_json(form, outcomes));
  if (!spelled.destination.empty()) json["destination"] = spelled.destination;
  if (spelled.false_guard.empty()) {
    for (const Rule* rule : line.instruction->rules_for(line.lanes, profile))
      json["rules"].push_back(rule->name);
  } else {
    json["executed"] = false;
  }
  if (!line.claimed.empty()) json["conforms"] = judge(outcomes, line.claimed).conforms();
  return line_of(json);
}

std::string prmt_solution_json(std::uint64_t selector, std::span<const std::string> bytes,
                               std::string_view ptx, std::string_view cuda) {
  return line_of({{"form", "prmt.b32"},
                  {"selector", hex(selector)},
                  {"bytes", std::vector(bytes.begin(), bytes.end())},
                  {"ptx", ptx},
                  {"cuda", cuda.empty() ? Json() : Json(cuda)}});
}

std::string lop3_solution_json(std::uint8_t table, std::string_view expression,
                               std::string_view ptx) {
  return line_of(
      {{"form", "lop3.b32"}, {"table", hex(table)}, {"expression", expression}, {"ptx", ptx}});
}

std::string mismatch_json(const CheckMismatch& mismatch) {
  const Form& form = mismatch.line.instruction->form();
  return line_of({{"type", "mismatch"},
                  {"file", mismatch.file},
                  {"line", mismatch.line_number},
                  {"form", form.name},
                  {"case", format_case_line(mismatch.line)},
                  {"profile", name_of(mismatch.profile)},
                  {"expected", outcomes_json(form, mismatch.expected)},
                  {"actual", outcomes_json(form, mismatch.line.claimed)},
                  {"wrong_value_bits", hex(mismatch.verdict.wrong_value_bits)},
                  {"wrong_flag_bits", hex(mismatch.verdict.wrong_flag_bits)}});
}

std::string totals_json(const Form& form, const CheckTotals& totals) {
  Json json = counts_json({{"type", "form"}, {"form", form.name}}, totals);
  if (totals.unsupported > 0) json["reason"] = totals.why_unsupported;
  return line_of(json);
}

std::string totals_json(const CheckSummary& summary) {
  Json json = counts_json({{"type", "summary"}}, summary.totals);
  json.update({{"missing", summary.missing}, {"incomplete", summary.why_incomplete}});
  return line_of(json);
}

std::string pass_json(const Pass& pass) {
  Json json{{"type", "form"},
            {"form", pass.form->name},
            {"backend", backend_for(pass.form->family)},
            {"status", name_of(pass.status())}};
  if (!pass.identity.empty()) json["identity"] = pass.identity;
  if (pass.status() == Status::skipped) {
    json["reason"] = pass.why_skipped;
    return line_of(json);
  }
  json.update({{"method", pass.method},
               {"profile", name_of(pass.profile)},
               {"seed", std::to_string(pass.seed)},
               {"cases", pass.report.cases},
               {"bits_compared", pass.report.bits_compared},
               {"mismatches", pass.report.mismatches},
               {"findings", Json::array()}});
  if (!pass.left_out.empty()) json["left_out"] = pass.left_out;
  for (const Finding& finding : pass.report.findings) {
    json["findings"].push_back(
        {{"case", format_case_line(finding.example)},
         {"expected", outcomes_json(*pass.form, evaluate(finding.example, pass.profile))},
         {"cases", finding.cases},
         {"known_fault",
          finding.known_fault != nullptr ? Json(finding.known_fault->name) : Json()}});
  }
  return line_of(json);
}

std::string profiles_json(std::string_view backend, std::string_view identity,
                          std::span<const Profile> matching) {
  Json json{{"type", "backend"},
            {"backend", backend},
            {"identity", identity},
            {"matching_profiles", Json::array()}};
  for (const Profile profile : matching) json["matching_profiles"].push_back(name_of(profile));
  return line_of(json);
}

std::string totals_json(const VerifyTotals& totals) {
  return line_of({{"type", "summary"},
                  {"passed", totals.passed},
                  {"failed", totals.failed},
                  {"skipped", totals.skipped},
                  {"interrupted", totals.interrupted},
                  {"known_faults", totals.known_faults},
                  {"not_checked", totals.not_checked},
                  {"incomplete", totals.why_incomplete}});
}

}  // namespace bitoracle::cli
