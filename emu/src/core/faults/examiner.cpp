#include "faults/examiner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "batch/kernel.hpp"
#include "encoded.hpp"
#include "whole/whole.hpp"

namespace bitoracle {
namespace {

// A compiler turns the plain model into the very instructions that an emulator may get wrong, and
// this program may be running under that emulator.
Outcome evaluate_on_lanes(const CaseLine& line, Profile profile) {
  return as_encoded(line, evaluate_by_kernel(*line.instruction, inputs_in_low_bits(line),
                                             profile_in_effect(line, profile)));
}

// Cheaper than a seal, since `check` pays it on every line. Sums of these do not depend on order.
std::uint64_t fingerprint_of(const TestCase& asked, Profile profile) {
  std::uint64_t sum = static_cast<std::uint64_t>(profile) << 8 | asked.line.encoding;
  const auto add = [&](std::uint64_t part) {
    sum = (std::rotl(sum, 23) + part) * 0x9e3779b97f4a7c15;
  };
  for (const Inputs& lane : asked.line.lanes) {
    for (std::size_t slot = 0; slot < slot_count; ++slot) add(lane[slot]);
  }
  if (asked.machine) std::ranges::for_each(asked.machine->bytes, add);
  return sum ^ (sum >> 32);
}

void add_to(CheckTotals& sum, const CheckTotals& part) {
  using T = CheckTotals;
  constexpr std::array counts{&T::cases,         &T::mismatches,     &T::not_judged,
                              &T::bits_compared, &T::bits_undefined, &T::unsupported,
                              &T::unanswered,    &T::without_flags,  &T::not_run};
  static_assert(sizeof(T) == counts.size() * sizeof(std::uint64_t));
  for (const auto count : counts) sum.*count += part.*count;
}

std::string lacking_value(std::uint64_t cases) {
  return fmt::format(
      R"({} cases came back without "value" or "after", or without defined bits of it)", cases);
}

std::string lacking_flags(std::uint64_t cases) {
  return fmt::format(
      R"({} cases came back without all their defined "flags" or "predicate"; --no-flags excuses that)",
      cases);
}

}  // namespace

void judge_case(TestCase& answered, Profile profile, Judgement& into) {
  const CaseLine& line = answered.line;
  Strays strays;
  if (answered.machine) {
    strays = read_after(answered);
    into.expected = {discards_result(answered) ? Outcome() : evaluate_on_lanes(line, profile)};
  } else if (line.encoding != 0) {
    into.expected = evaluate(line, profile);
  } else {
    into.expected.resize(line.lanes.size());
    line.instruction->evaluate(line.lanes, into.expected, profile);
  }
  into.verdict = judge(into.expected, line.claimed);
  into.verdict.bits_compared += strays.bits_compared;
  into.kinds = kinds_of(into.verdict) | (strays.in_registers ? only(other_register) : 0) |
               (strays.in_memory ? only(other_memory) : 0);
  into.has_answer = strays.bits_compared > 0;
  into.lacks_value = strays.is_partial;
  into.lacks_flags = strays.lacks_flags;
  for (std::size_t lane = 0; lane < into.expected.size(); ++lane) {
    const Outcome& claim = line.claimed[lane];
    into.has_answer = into.has_answer || (claim.defined | claim.flags_defined) != 0;
    into.lacks_value = into.lacks_value || (into.expected[lane].defined & ~claim.defined) != 0;
    into.lacks_flags =
        into.lacks_flags || (into.expected[lane].flags_defined & ~claim.flags_defined) != 0;
  }
}

void Examiner::add(TestCase& answered, Profile profile, Origin origin) {
  const std::size_t row = answered.line.instruction->row();
  if (row >= by_form_.size()) by_form_.resize(row + 1);
  Tally& tally = by_form_[row];
  tally.report.instruction = answered.line.instruction;
  FormReport& report = tally.report;
  report.profile = profile;
  report.run_kind = answered.machine ? RunKind::machine_code : RunKind::operands;
  fingerprint_ = fingerprint_of(answered, profile);
  report.sample += fingerprint_;
  if (answered.gap == Gap::none) judge_case(answered, profile, judgement_);
  ++cases_;
  count(report.totals, answered.gap, origin.is_ours);
  if (answered.gap != Gap::none) return note(tally, kind_of(answered.gap), answered, profile);

  if (origin.is_ours && judgement_.has_answer && judgement_.lacks_flags) ++tally.owed_flags;
  if (judgement_.kinds == 0) return;
  for_each_kind(judgement_.kinds, [&](unsigned kind) { note(tally, kind, answered, profile); });
  if (!options_.on_mismatch) return;
  const CaseReader* file = origin.file;
  options_.on_mismatch({file != nullptr ? file->file_name() : "",
                        file != nullptr ? file->line_number() : 0, answered, judgement_.expected,
                        judgement_.verdict, profile,
                        report.totals.mismatches <= mismatches_shown_per_form});
}

void Examiner::count(CheckTotals& totals, Gap gap, bool is_ours) const {
  ++totals.cases;
  if (gap != Gap::none) {
    ++(gap == Gap::unsupported ? totals.unsupported : totals.not_run);
    return;
  }
  const auto& [expected, verdict, kinds, has_answer, lacks_value, lacks_flags] = judgement_;
  const bool unanswered = is_ours && (lacks_value || (lacks_flags && !has_answer));
  totals.unanswered += unanswered ? 1U : 0U;
  totals.without_flags += has_answer && lacks_flags ? 1U : 0U;
  totals.mismatches += kinds != 0 ? 1U : 0U;
  totals.not_judged += verdict.bits_compared == 0 && !unanswered ? 1U : 0U;
  totals.bits_compared += verdict.bits_compared;
  totals.bits_undefined += verdict.bits_undefined;
}

void Examiner::note(Tally& tally, unsigned kind, const TestCase& found, Profile profile) {
  Fault& fault = tally.by_kind[kind];
  if (!encodings_of(*found.line.instruction).empty()) fault.encodings.insert(layout_of(found));
  fault.errors += digest_of_error(fingerprint_, kind, judgement_.verdict);
  if (fault.cases++ > 0) return;
  fault.what = name_of_kind(found.line.instruction->form(), kind);
  set_example(fault, found, profile);
}

void Examiner::fall_short(std::string reason) {
  summary_.why_incomplete.push_back(std::move(reason));
  summary_.is_whole = false;
}

void Examiner::for_each_mismatch(const std::function<void(Fault&, unsigned)>& visit) {
  for (Tally& tally : by_form_) {
    for (auto& [kind, fault] : tally.by_kind) {
      if (fault.is_mismatch()) visit(fault, kind);
    }
  }
}

CheckSummary Examiner::finish() {
  std::map<Gap, std::uint64_t> new_gaps;
  std::uint64_t owed_flags = 0;
  for (Tally& tally : by_form_) {
    if (tally.report.totals.cases == 0) continue;
    FormReport& report = summary_.forms.emplace_back(std::move(tally.report));
    add_to(summary_.totals, report.totals);
    for (auto& [kind, fault] : tally.by_kind) report.faults.push_back(std::move(fault));
    if (tally.owed_flags > 0 && !options_.no_flags)
      report.why_incomplete = lacking_flags(tally.owed_flags);
    if (report.totals.unanswered > 0)
      report.why_incomplete = lacking_value(report.totals.unanswered);
    owed_flags += tally.owed_flags;
    if (options_.baseline) options_.baseline->mark(report);
    for (const Fault& fault : report.faults) {
      if (!fault.is_mismatch() && !fault.is_known()) new_gaps[fault.example.gap] += fault.cases;
    }
  }
  for (const auto& [gap, cases] : new_gaps)
    summary_.why_incomplete.push_back(fmt::format("{} of the cases {}", cases, words_for(gap)));
  add_gaps_in_answers(owed_flags);
  add_doubt_of_baseline(summary_.forms, summary_.why_incomplete);
  summary_.has_baseline = options_.baseline.has_value();
  return std::move(summary_);
}

void Examiner::add_gaps_in_answers(std::uint64_t owed_flags) {
  const CheckTotals& totals = summary_.totals;
  if (totals.unanswered > 0) fall_short(lacking_value(totals.unanswered));
  if (owed_flags > 0 && !options_.no_flags) fall_short(lacking_flags(owed_flags));
  if (totals.cases == 0 || totals.bits_compared > 0 || !summary_.why_incomplete.empty()) return;
  summary_.why_incomplete.emplace_back(totals.not_judged > 0
                                           ? "nothing was compared: no claimed bit is defined"
                                           : "nothing was compared: no case has an answer");
}

Conclusion CheckSummary::conclusion() const {
  return conclude(std::ranges::any_of(forms, &FormReport::has_new_mismatch),
                  !why_incomplete.empty());
}

}  // namespace bitoracle
