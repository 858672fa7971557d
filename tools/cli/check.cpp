#include <bitoracle/case_file.hpp>

#include <fmt/core.h>

#include "commands.hpp"
#include "describe.hpp"
#include "json.hpp"
#include "json_cases.hpp"
#include "ledger.hpp"
#include "output.hpp"
#include "reports.hpp"
#include "text/text.hpp"

namespace bitoracle::cli {
namespace {

constexpr std::uint64_t mismatches_shown_per_form = 10;

std::string differing_bits(const Form& form, const Verdict& verdict) {
  std::string text = verdict.wrong_value_bits == 0
                         ? ""
                         : fmt::format("value bits {:#x}", verdict.wrong_value_bits);
  if (verdict.wrong_flag_bits == 0) return text;
  if (!text.empty()) text += ", ";
  return text + (form.has_predicate ? "the predicate"
                                    : fmt::format("flags {:#x} ({})", verdict.wrong_flag_bits,
                                                  flag_names(verdict.wrong_flag_bits)));
}

void print_mismatch(const CheckMismatch& mismatch) {
  const CaseLine& line = mismatch.line;
  const Form& form = line.instruction->form();
  print_line(fmt::format("{}:{}: {}", mismatch.file, mismatch.line_number,
                         format_case_line({line.instruction, line.lanes})));
  print_line(fmt::format("  expected  {}  ({})", format_outcomes(form, mismatch.expected),
                         name_of(mismatch.profile)));
  print_line("  actual    " + format_outcomes(form, line.claimed));
  print_line("  differs   " + differing_bits(form, mismatch.verdict));
}

void print_form_totals(const Form& form, const CheckTotals& totals) {
  const auto print = [&](std::uint64_t count, std::string_view what) {
    if (count > 0)
      print_line(fmt::format("{}: {} of {} cases {}", form.name, count, totals.cases, what));
  };
  print(totals.mismatches,
        totals.mismatches > mismatches_shown_per_form
            ? fmt::format("mismatch (the first {} are shown)", mismatches_shown_per_form)
            : "mismatch");
  print(totals.unsupported, "are unsupported: " + quote(totals.why_unsupported));
}

void print_totals(const CheckTotals& totals) {
  print_line(fmt::format("{} cases, {} mismatches, {} not judged because undefined", totals.cases,
                         totals.mismatches, totals.not_judged));
  print_line(fmt::format("{} bits compared, {} claimed bits are undefined", totals.bits_compared,
                         totals.bits_undefined));
  if (totals.without_flags > 0)
    print_line(fmt::format("not compared: defined flags of {} cases", totals.without_flags));
}

// The defined bits that a line is silent about, in any lane.
OutputBits unclaimed_bits(std::span<const Outcome> expected, std::span<const Outcome> claimed) {
  OutputBits bits{0, 0};
  for (std::size_t lane = 0; lane < expected.size(); ++lane) {
    bits.value |= expected[lane].defined & ~claimed[lane].defined;
    bits.flags |= expected[lane].flags_defined & ~claimed[lane].flags_defined;
  }
  return bits;
}

class Checker {
 public:
  explicit Checker(const Arguments& arguments) : arguments_(arguments) {}

  void check_file(const std::string& path) {
    CaseReader reader(path);
    const std::uint64_t cases_before = summary_.totals.cases;
    const CaseReader::Parse parse = [&](std::string_view text, CaseLine& into) {
      envelope_ = {.has_value = true};
      if (!text.starts_with('{') && !text.starts_with('[')) return read_case_line(text, into);
      envelope_ = read_json_case(text, into);
      if (envelope_.number) ledger_.enter(*envelope_.number);
    };
    try {
      while (const CaseLine* line = reader.next(parse)) check_line(*line, reader);
    } catch (const InputError& error) {
      // A program that crashes leaves half a line.
      if (reader.line_has_end() || !ledger_.awaits_more()) throw;
      summary_.why_incomplete.push_back(
          fmt::format("the last line may be cut short: {}", error.what()));
    }
    add_reasons(reader.shortfalls());
    if (summary_.totals.cases == cases_before)
      add_reasons(
          {fmt::format("nothing was compared: there are no cases in {}", reader.file_name())});
  }

  Exit finish() {
    summary_.missing = ledger_.missing();
    add_reasons(ledger_.shortfalls());
    add_reasons(gaps_in_answers());
    for (const Instruction& instruction : instructions()) {
      const CheckTotals& totals = by_form_[instruction.row()];
      if (totals.cases == 0) continue;
      arguments_.json ? print_line(totals_json(instruction.form(), totals))
                      : print_form_totals(instruction.form(), totals);
    }
    arguments_.json ? print_line(totals_json(summary_)) : print_totals(summary_.totals);
    for (const std::string& reason : summary_.why_incomplete) print_error(reason);
    if (summary_.totals.mismatches > 0) return Exit::mismatch;
    return summary_.why_incomplete.empty() ? Exit::ok : Exit::incomplete;
  }

 private:
  void check_line(const CaseLine& line, const CaseReader& reader) {
    if (line.claimed.empty())
      throw InputError(reader.place() + ": there is no result to check; put it after '->'");
    const Profile profile =
        arguments_.profile.value_or(envelope_.profile.value_or(reader.profile()));
    expected_.resize(line.lanes.size());
    line.instruction->evaluate(line.lanes, expected_, profile);
    const Verdict verdict = judge(expected_, line.claimed);
    const bool owes_all_bits = envelope_.number || reader.is_counted();  // a case of ours
    const OutputBits unclaimed = unclaimed_bits(expected_, line.claimed);
    CheckTotals& of_form = by_form_[line.instruction->row()];
    for (CheckTotals* totals : {&of_form, &summary_.totals})
      add_case(*totals, verdict, unclaimed, owes_all_bits);
    if (owes_all_bits && envelope_.has_value && unclaimed.flags != 0) ++owed_flags_;
    if (verdict.conforms() || of_form.mismatches > mismatches_shown_per_form) return;
    const CheckMismatch mismatch{
        reader.file_name(), reader.line_number(), line, expected_, verdict, profile};
    arguments_.json ? print_line(mismatch_json(mismatch)) : print_mismatch(mismatch);
  }

  void add_case(CheckTotals& totals, const Verdict& verdict, OutputBits unclaimed,
                bool owes_all_bits) const {
    ++totals.cases;
    if (envelope_.unsupported) {
      if (totals.unsupported++ == 0) totals.why_unsupported = *envelope_.unsupported;
      return;
    }
    const bool unanswered =
        owes_all_bits &&
        (envelope_.has_value ? unclaimed.value : unclaimed.value | unclaimed.flags) != 0;
    totals.unanswered += unanswered ? 1U : 0U;
    totals.without_flags += envelope_.has_value && unclaimed.flags != 0 ? 1U : 0U;
    totals.mismatches += verdict.conforms() ? 0U : 1U;
    totals.not_judged += verdict.bits_compared == 0 && !unanswered ? 1U : 0U;
    totals.bits_compared += verdict.bits_compared;
    totals.bits_undefined += verdict.bits_undefined;
  }

  std::vector<std::string> gaps_in_answers() const {
    const CheckTotals& totals = summary_.totals;
    std::vector<std::string> gaps;
    if (totals.unsupported > 0)
      gaps.push_back(fmt::format("{} cases are unsupported", totals.unsupported));
    if (totals.unanswered > 0) {
      gaps.push_back(
          fmt::format("{} cases came back without \"value\", or with defined bits of it masked",
                      totals.unanswered));
    }
    if (owed_flags_ > 0 && !arguments_.no_flags) {
      gaps.push_back(fmt::format(
          R"({} cases came back without all their defined "flags" or "predicate"; --no-flags excuses that)",
          owed_flags_));
    }
    if (gaps.empty() && totals.cases > 0 && totals.bits_compared == 0)
      gaps.emplace_back("nothing was compared: no claimed bit is defined");
    return gaps;
  }

  void add_reasons(const std::vector<std::string>& reasons) {
    summary_.why_incomplete.insert(summary_.why_incomplete.end(), reasons.begin(), reasons.end());
  }

  const Arguments& arguments_;
  Envelope envelope_;  // of the current line
  std::vector<Outcome> expected_;
  std::vector<CheckTotals> by_form_{instructions().size()};
  Ledger ledger_;
  std::uint64_t owed_flags_ = 0;  // cases that owe all bits and lack some
  CheckSummary summary_;
};

}  // namespace

Exit run_check(const Arguments& arguments) {
  Checker checker(arguments);
  for (const std::string& path : arguments.words) checker.check_file(path);
  return checker.finish();
}

}  // namespace bitoracle::cli
