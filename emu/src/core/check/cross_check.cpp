#include <bitoracle/batch.hpp>
#include <bitoracle/detail/shrink.hpp>

#include <algorithm>

#include "batch/kernel.hpp"
#include "check/tally.hpp"

namespace bitoracle {
namespace {

CaseLine observed_line(const Instruction& instruction, const CaseBatch& batch,
                       const Observed& observed, std::size_t index) {
  const Form& form = instruction.form();
  CaseLine line{&instruction, batch.lanes_of(index)};
  for (unsigned lane = 0; lane < form.lanes(); ++lane) {
    const std::size_t row = index * form.lanes() + lane;
    const bool ran = form.takes_part(line.lanes[lane], lane);
    const std::uint64_t value_bits = ran ? ones(form.result_width) & observed.value_bits : 0;
    const std::uint64_t flag_bits = ran ? form.flags_out_mask() & observed.flag_bits : 0;
    line.claimed.push_back(
        {observed.value[row] & value_bits, value_bits, observed.flags[row] & flag_bits, flag_bits});
  }
  return line;
}

}  // namespace

void BatchComparison::observe(const CaseBatch& batch) {
  batch_ = &batch;
  backend_.run(form_, batch, observed_);
}

bool BatchComparison::conforms_to(Behaviours chip) {
  const std::size_t rows = batch_->rows();
  // Only a mismatch needs the model's columns.
  if ((observed_.value_bits & observed_.flag_bits) == ones(64)) {
    const auto found = compare_by_kernel(
        instruction_, *batch_, std::span(observed_.value).first(rows), observed_.flags, chip);
    if (found && found->wrong == 0) {
      bits_compared_ = found->bits_compared;
      return true;
    }
  }
  for (auto* column : {&model_.value, &model_.defined, &model_.flags, &model_.flags_defined})
    column->resize(rows);
  evaluate_batch(instruction_, batch_->columns(),
                 {model_.value, model_.defined, model_.flags, model_.flags_defined}, chip);
  const Difference values = best_path().compare(observed_.value.data(), model_.value.data(),
                                                model_.defined.data(), observed_.value_bits, rows);
  const Difference flags =
      best_path().compare(observed_.flags.data(), model_.flags.data(), model_.flags_defined.data(),
                          observed_.flag_bits, form_.flags_out_mask() != 0 ? rows : 0);
  bits_compared_ = values.bits_compared + flags.bits_compared;
  return (values.wrong | flags.wrong) == 0;
}

Verdict BatchComparison::verdict_on(std::size_t row) const {
  const Outcome right{model_.value[row], model_.defined[row], model_.flags[row],
                      model_.flags_defined[row]};
  const Outcome seen{observed_.value[row], observed_.value_bits, observed_.flags[row],
                     observed_.flag_bits};
  return judge({&right, 1}, {&seen, 1});
}

// Among a warp's lanes, a new mismatch hides a known fault, and a wrong value hides the flags.
Kinds BatchComparison::kinds_of_mismatch(std::size_t index) const {
  Kinds kinds = 0;
  for (std::size_t row = index * form_.lanes(); row < (index + 1) * form_.lanes(); ++row) {
    const Verdict verdict = verdict_on(row);
    if (verdict.conforms()) continue;
    const std::optional<unsigned> known = known_fault(row);
    kinds |= known ? only(*known) : kinds_of(verdict);
  }
  if ((kinds & only(wrong_value)) != 0) return only(wrong_value);
  return (kinds & ones(first_rule)) != 0 ? kinds & ones(first_rule) : kinds;
}

CaseLine BatchComparison::line(std::size_t index) const {
  return observed_line(instruction_, *batch_, observed_, index);
}

std::optional<unsigned> BatchComparison::known_fault(std::size_t row) const {
  const Situation seen{batch_->row(row),
                       {.value = observed_.value[row], .flags = observed_.flags[row]},
                       form_.width};
  for (unsigned i = 0; i < form_.rules.size(); ++i) {
    const Rule& rule = form_.rules[i];
    if (rule.kind == RuleKind::compiler_fault && rule.shows_with == options_.arrival &&
        rule.applies(seen))
      return first_rule + i;
  }
  return std::nullopt;
}

Tally::Tally(Backend& backend, const Instruction& instruction, const CrossCheckOptions& options)
    : instruction_(instruction), options_(options), comparison_(backend, instruction, options) {
  if (!options.try_all_choices) return;
  for (const Behaviours chip : choices_for(instruction.form())) trials_.push_back({chip});
  against_trials_.resize(trials_.size());
}

void Tally::add(const CaseBatch& batch, std::uint64_t first) {
  comparison_.observe(batch);
  const bool conforms = comparison_.conforms_to(options_.profile);
  const std::size_t lanes = instruction_.form().lanes();
  cases_ += batch.cases();
  bits_compared_ += comparison_.bits_compared();
  for (std::size_t i = 0; !conforms && i < batch.cases(); ++i) {
    const Kinds kinds = comparison_.kinds_of_mismatch(i);
    mismatches_ += (kinds & ones(first_rule)) != 0 ? 1U : 0U;
    for_each_kind(kinds, [&](unsigned kind) {
      Mismatches& found = by_kind_[kind];
      if (found.count++ == 0) found = {1, first + i, comparison_.line(i)};
      for (std::size_t row = i * lanes; row < (i + 1) * lanes; ++row)
        found.errors += digest_of_error(first * lanes + row, kind, comparison_.verdict_on(row));
    });
  }
  try_choices(first, conforms);
}

// A choice is put to the test where it defines other bits than the first, the empty one, does.
void Tally::try_choices(std::uint64_t first, bool conforms) {
  const Behaviours asked = instruction_.form().behaviours() & options_.profile;
  const std::uint64_t asked_bits = comparison_.bits_compared();
  std::uint64_t portable_bits = 0;
  for (std::size_t at = 0; at < trials_.size(); ++at) {
    Mismatches& against = against_trials_[at];
    if (at > 0 && against.count > 0) continue;
    const bool is_known = conforms && trials_[at].chip == asked;
    const bool holds = is_known || comparison_.conforms_to(trials_[at].chip);
    const std::uint64_t bits = is_known ? asked_bits : comparison_.bits_compared();
    trials_[at].is_tested = trials_[at].is_tested || bits != portable_bits;
    if (at == 0) portable_bits = bits;
    for (std::size_t i = 0; !holds && against.count == 0 && i < comparison_.cases(); ++i) {
      if (comparison_.kinds_of_mismatch(i) != 0) against = {1, first + i, comparison_.line(i)};
    }
  }
}

void Tally::Mismatches::merge(const Mismatches& other) {
  const std::uint64_t sum = count + other.count;
  const std::uint64_t all_errors = errors + other.errors;
  if (other.first_index < first_index) *this = other;
  count = sum;
  errors = all_errors;
}

void Tally::merge(const Tally& other) {
  cases_ += other.cases_;
  mismatches_ += other.mismatches_;
  bits_compared_ += other.bits_compared_;
  for (const auto& [kind, theirs] : other.by_kind_) by_kind_[kind].merge(theirs);
  for (std::size_t at = 0; at < trials_.size(); ++at) {
    trials_[at].is_tested = trials_[at].is_tested || other.trials_[at].is_tested;
    against_trials_[at].merge(other.against_trials_[at]);
  }
}

// Keeps the last line that was seen to fail, so a fault that comes and goes is still shown truly.
CaseLine Tally::shrunk(CaseLine example, unsigned kind) {
  const Form& form = instruction_.form();
  try {
    for (ShrinkTurns turns; const auto slot = turns.next();) {
      // Candidates come in batches, because a device is slow to answer about one case.
      CaseBatch candidates(form);
      add_simpler_cases(form, example.lanes, *slot, candidates);
      if (candidates.rows() == 0) continue;
      if (options_.confine) options_.confine(candidates);
      comparison_.observe(candidates);
      if (comparison_.conforms_to(options_.profile)) continue;
      for (std::size_t i = 0; i < candidates.cases(); ++i) {
        if ((comparison_.kinds_of_mismatch(i) & only(kind)) == 0) continue;
        example = comparison_.line(i);
        turns.gained();
        break;
      }
    }
  } catch (const BackendError&) {
    // The mismatch stands, as simple as it has become.
  }
  return example;
}

CrossCheckReport Tally::report() {
  CrossCheckReport report{.cases = cases_,
                          .bits_compared = bits_compared_,
                          .mismatches = mismatches_,
                          .trials = trials_};
  for (std::size_t at = 0; at < trials_.size(); ++at) {
    if (against_trials_[at].count > 0) report.trials[at].against = against_trials_[at].first_line;
  }
  for (const auto& [kind, found] : by_kind_) {
    Fault& fault = report.findings.emplace_back();
    fault.what = name_of_kind(instruction_.form(), kind);
    fault.cases = found.count;
    fault.errors = found.errors;
    if (!encodings_of(instruction_).empty()) fault.encodings = {encodings_of(instruction_)[0].name};
    if (kind >= first_rule) fault.known_fault = &instruction_.form().rules[kind - first_rule];
    set_example(fault, {shrunk(found.first_line, kind)}, options_.profile);
  }
  return report;
}

CrossCheckReport cross_check(Backend& backend, const Instruction& instruction,
                             const std::function<bool(CaseBatch&)>& next,
                             const CrossCheckOptions& options) {
  Tally tally(backend, instruction, options);
  for (CaseBatch batch(instruction.form()); next(batch);) tally.add(batch, tally.cases());
  return tally.report();
}

FormReport report_of(const Instruction& instruction, std::string_view method,
                     const CrossCheckReport& report) {
  return {.instruction = &instruction,
          .method = std::string(method),
          .totals = {.cases = report.cases,
                     .mismatches = report.mismatches,
                     .bits_compared = report.bits_compared},
          .faults = report.findings};
}

std::string format_finding(const Fault& finding, std::uint64_t seed) {
  const CaseLine& example = finding.example.line;
  std::string text =
      format_case_line(example) + "  # expected " + format_outcomes(example, finding.expected);
  for (const Rule* rule : finding.rules_broken) text.append("; rule ").append(rule->name);
  return text + "; seed " + std::to_string(seed);
}

std::vector<CaseLine> observe(Backend& backend, const Instruction& instruction,
                              const CaseBatch& batch) {
  Observed observed;
  backend.run(instruction.form(), batch, observed);
  std::vector<CaseLine> lines;
  for (std::size_t i = 0; i < batch.cases(); ++i)
    lines.push_back(observed_line(instruction, batch, observed, i));
  return lines;
}

}  // namespace bitoracle
