#include "verify/printer.hpp"

#include <fmt/format.h>

#include <utility>

#include "describe.hpp"
#include "json.hpp"
#include "output.hpp"

namespace bitoracle::cli {
namespace {

template <class Number>
void print_row(std::string_view form, std::string_view method, Number cases, Number bits,
               Number mismatches) {
  print_line(
      fmt::format("  {:<19} {:<17} {:>12} {:>14} {:>11}", form, method, cases, bits, mismatches));
}

std::string forms_text(unsigned count) {
  return fmt::format("{} form{}", count, count == 1 ? "" : "s");
}

void print_finding(const Pass& pass, const Finding& finding) {
  const CaseLine& example = finding.example;
  const std::vector<Outcome> expected = evaluate(example, pass.profile);
  const Verdict verdict = judge(expected, example.claimed);
  std::string kind = verdict.wrong_value_bits != 0
                         ? fmt::format("MISMATCH in value bits {:#x}", verdict.wrong_value_bits)
                     : pass.form->has_predicate
                         ? "MISMATCH in the predicate"
                         : "MISMATCH in " + flag_names(verdict.wrong_flag_bits);
  if (finding.known_fault != nullptr)
    kind = fmt::format("known compiler fault {}", finding.known_fault->name);
  print_line(fmt::format("    {}, the simplest of {} cases:", kind, finding.cases));
  print_line("    " + format_finding(finding, pass.profile, pass.seed));
}

}  // namespace

void VerifyPrinter::start(Profile profile, std::uint64_t seed) const {
  if (!json_) print_line(fmt::format("profile {}, seed {}", name_of(profile), seed));
}

void VerifyPrinter::skip(std::string_view backend, std::span<const Instruction* const> forms,
                         const std::string& reason) const {
  std::string names;
  for (const Instruction* instruction : forms) {
    if (json_) print_line(pass_json({.form = &instruction->form(), .why_skipped = reason}));
    names += fmt::format("{}{}", names.empty() ? "" : " ", instruction->form().name);
  }
  if (json_) return;
  print_line(fmt::format("\n{}: skipped: {}", backend, reason));
  if (!brief_) print_folded("  skipped: ", names);
}

void VerifyPrinter::begin_backend(std::string_view backend, std::string_view identity) const {
  if (json_) return;
  print_line(fmt::format("\n{}: {}", backend, identity));
  print_row<std::string_view>("form", "method", "cases", "bits compared", "mismatches");
}

void VerifyPrinter::pass(const Pass& pass) {
  if (json_) {
    print_line(pass_json(pass));
  } else if (brief_ && pass.status() == Status::skipped) {
    ++skipped_by_reason_[pass.why_skipped];
  } else if (brief_ && pass.status() == Status::passed) {
    Sum& sum = passed_by_method_[pass.method];
    sum = {sum.forms + 1, sum.cases + pass.report.cases,
           sum.bits_compared + pass.report.bits_compared};
  } else if (pass.status() == Status::skipped) {
    print_line(fmt::format("  {:<20}skipped: {}", pass.form->name, pass.why_skipped));
  } else {
    std::uint64_t wrong_cases = 0;
    for (const Finding& finding : pass.report.findings) wrong_cases += finding.cases;
    print_row(pass.form->name, pass.method, pass.report.cases, pass.report.bits_compared,
              wrong_cases);
    if (pass.report.cases < pass.cases_planned) {
      print_line(fmt::format("    cut short: only {} of {} cases ran", pass.report.cases,
                             pass.cases_planned));
    }
    for (const Finding& finding : pass.report.findings) print_finding(pass, finding);
  }
  flush_output();
}

void VerifyPrinter::end_backend() {
  for (const auto& [method, sum] : std::exchange(passed_by_method_, {}))
    print_row<std::uint64_t>(forms_text(sum.forms), method, sum.cases, sum.bits_compared, 0);
  for (const auto& [reason, forms] : std::exchange(skipped_by_reason_, {}))
    print_line(fmt::format("  {:<20}skipped: {}", forms_text(forms), reason));
}

void VerifyPrinter::matching_profiles(std::string_view backend, std::string_view identity,
                                      std::span<const Profile> matching) const {
  if (json_) return print_line(profiles_json(backend, identity, matching));
  std::string names;
  for (const Profile profile : matching)
    names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(profile));
  print_line("  profiles that were put to the test, and match: " +
             (names.empty() ? "none" : names));
}

void VerifyPrinter::finish(const VerifyTotals& totals) const {
  if (json_) return print_line(totals_json(totals));
  print_line("");
  if (totals.known_faults > 0)
    print_line(fmt::format("{} of the findings are known compiler faults", totals.known_faults));
  print_line(fmt::format("forms: {} passed, {} failed, {} skipped", totals.passed, totals.failed,
                         totals.skipped));
  print_line(totals.not_checked.empty()
                 ? "not checked: nothing that was asked for"
                 : fmt::format("not checked: {}", fmt::join(totals.not_checked, "; ")));
}

}  // namespace bitoracle::cli
