#include <bitoracle/vectors.hpp>

#include <fmt/core.h>

#include "faults/examiner.hpp"
#include "vectors/ledger.hpp"

namespace bitoracle {
namespace {

class Checker {
 public:
  explicit Checker(const VectorCheckOptions& options) : options_(options), examiner_(options) {}

  void check_file(CaseReader& reader) {
    const std::uint64_t cases_before = examiner_.cases();
    const CaseReader::Parse parse = [&](std::string_view text, CaseLine&) { read(text); };
    try {
      while (reader.next(parse) != nullptr) {
        examiner_.add(case_, options_.profile.value_or(named_profile_.value_or(reader.profile())),
                      {case_.number.id != 0 || reader.is_counted(), &reader});
      }
    } catch (const InputError& error) {
      // A program that crashes leaves half a line.
      if (reader.line_has_end() || !ledger_.awaits_more()) throw;
      examiner_.fall_short(fmt::format("the last line may be cut short: {}", error.what()));
    }
    for (const std::string& reason : reader.shortfalls()) examiner_.fall_short(reason);
    if (examiner_.cases() == cases_before)
      examiner_.fall_short(
          fmt::format("nothing was compared: there are no cases in {}", reader.file_name()));
  }

  CheckSummary finish() {
    for (const std::string& reason : ledger_.shortfalls()) examiner_.fall_short(reason);
    CheckSummary summary = examiner_.finish();
    summary.missing = ledger_.missing();
    return summary;
  }

 private:
  void read(std::string_view text) {
    case_.remark.clear();
    if (text.starts_with('{') || text.starts_with('[')) {
      named_profile_ = json_.read_case(text, case_);
      if (case_.number.id != 0) ledger_.enter(case_.number);
      return;
    }
    named_profile_.reset();
    case_.machine.reset();
    case_.number = {};
    case_.gap = Gap::none;
    read_case_line(text, case_.line);
    if (case_.line.claimed.empty())
      throw InputError("there is no result to check; put it after '->'");
  }

  const VectorCheckOptions& options_;
  TestCase case_;  // of the current line
  std::optional<Profile> named_profile_;
  JsonCaseReader json_;
  Ledger ledger_;
  Examiner examiner_;
};

}  // namespace

CheckSummary check_vectors(const std::function<std::unique_ptr<CaseReader>()>& next,
                           const VectorCheckOptions& options) {
  Checker checker(options);
  while (const auto reader = next()) checker.check_file(*reader);
  return checker.finish();
}

}  // namespace bitoracle
