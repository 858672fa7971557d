#include "json/json.hpp"
#include "verify/pass.hpp"
#include "verify/survey.hpp"

namespace bitoracle {

std::string to_json(const Pass& pass) {
  Json json{{"type", "form"},
            {"form", pass.form().name},
            {"backend", pass.backend},
            {"status", name_of(pass.status())}};
  if (!pass.found.target.empty()) json["arch"] = pass.found.target;
  if (!pass.identity.empty()) json["identity"] = pass.identity;
  if (pass.status() == Status::skipped) {
    json["reason"] = pass.found.why_skipped;
    return line_of(json);
  }
  json.update({{"method", pass.found.method},
               {"profile", name_of(pass.found.profile)},
               {"seed", std::to_string(pass.seed)},
               {"cases", pass.found.totals.cases},
               {"bits_compared", pass.found.totals.bits_compared},
               {"mismatches", pass.found.totals.mismatches},
               {"findings", Json::array()}});
  if (!pass.left_out.empty()) json["left_out"] = pass.left_out;
  for (const Fault& finding : pass.found.faults) {
    Json entry = fault_json(pass.found, finding);
    entry["known_fault"] =
        finding.known_fault != nullptr ? Json(finding.known_fault->name) : Json();
    if (const std::string line = ptx_line_of(pass, finding); !line.empty()) entry["ptx"] = line;
    json["findings"].push_back(entry);
  }
  return line_of(json);
}

std::string to_json(const SurveyResult& survey, std::string_view backend,
                    std::string_view identity) {
  Json json{{"type", "backend"},
            {"backend", backend},
            {"identity", identity},
            {"open_points", Json::array()},
            {"matching_profiles", Json::array()}};
  for (const Profile profile : survey.matching)
    json["matching_profiles"].push_back(name_of(profile));
  for (const OpenPoint& point : survey.points) {
    Json entry{{"point", point.name},
               {"finding",
                std::array{"known", "new", "undecided"}.at(static_cast<unsigned>(point.finding))}};
    if (point.shown != nullptr)
      entry.update({{"behaviour", point.shown->name}, {"provisional", point.is_provisional}});
    for (const auto& [behaviour, example, expected] : point.against) {
      entry["against"].push_back(
          {{"behaviour", behaviour->name},
           {"case", format_case_line(example)},
           {"expected", outcomes_json(example.instruction->form(), expected)}});
    }
    json["open_points"].push_back(entry);
  }
  return line_of(json);
}

std::string to_json(const VerifyTotals& totals) {
  Json mended = Json::array();
  for (const FormReport& pass : totals.passes) {
    for (const std::string& what : pass.mended)
      mended.push_back({{"form", pass.instruction->form().name}, {"what", what}});
  }
  return line_of({{"type", "summary"},
                  {"passed", totals.passed},
                  {"failed", totals.failed},
                  {"skipped", totals.skipped},
                  {"excused", totals.excused},
                  {"mended", mended},
                  {"interrupted", totals.interrupted},
                  {"known_faults", totals.known_faults},
                  {"not_checked", totals.not_checked},
                  {"incomplete", totals.why_incomplete}});
}

}  // namespace bitoracle
