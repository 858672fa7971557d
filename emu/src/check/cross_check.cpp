#include <bitoracle/batch.hpp>
#include <bitoracle/cross_check.hpp>
#include <bitoracle/shrink.hpp>

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <set>

#include "batch/kernel.hpp"

namespace bitoracle {
namespace {

// Kinds of mismatch. A known compiler fault is `first_rule` plus the index of its rule.
enum Kind : std::size_t { wrong_value, wrong_flags, first_rule };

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

// One batch, as a back end ran it and as the model has it.
class Comparison {
 public:
  Comparison(Backend& backend, const Instruction& instruction, const CrossCheckOptions& options)
      : backend_(backend),
        instruction_(instruction),
        form_(instruction.form()),
        options_(options) {}

  void observe(const CaseBatch& batch) {
    batch_ = &batch;
    backend_.run(form_, batch, observed_);
  }

  // Evaluates the model, and says whether every defined bit agrees.
  bool conforms_to(Profile profile) {
    const std::size_t rows = batch_->rows();
    for (auto* column : {&model_.value, &model_.defined, &model_.flags, &model_.flags_defined})
      column->resize(rows);
    evaluate_batch(instruction_, batch_->columns(),
                   {model_.value, model_.defined, model_.flags, model_.flags_defined}, profile);
    const Difference values =
        best_path().compare(observed_.value.data(), model_.value.data(), model_.defined.data(),
                            observed_.value_bits, rows);
    const Difference flags = best_path().compare(observed_.flags.data(), model_.flags.data(),
                                                 model_.flags_defined.data(), observed_.flag_bits,
                                                 form_.flags_out_mask() != 0 ? rows : 0);
    bits_compared_ = values.bits_compared + flags.bits_compared;
    return (values.wrong | flags.wrong) == 0;
  }

  std::uint64_t bits_compared() const { return bits_compared_; }

  // A wrong value goes before wrong flags, and a new mismatch before a known fault.
  std::optional<std::size_t> kind_of_mismatch(std::size_t index) const {
    std::optional<std::size_t> kind;
    for (std::size_t row = index * form_.lanes(); row < (index + 1) * form_.lanes(); ++row) {
      if ((wrong_value_bits(row) | wrong_flag_bits(row)) == 0) continue;
      const std::size_t here =
          known_fault(row).value_or(wrong_value_bits(row) != 0 ? wrong_value : wrong_flags);
      kind = std::min(kind.value_or(here), here);
    }
    return kind;
  }

  CaseLine line(std::size_t index) const {
    return observed_line(instruction_, *batch_, observed_, index);
  }

 private:
  std::uint64_t wrong_value_bits(std::size_t row) const {
    return (observed_.value[row] ^ model_.value[row]) & model_.defined[row] & observed_.value_bits;
  }
  std::uint64_t wrong_flag_bits(std::size_t row) const {
    return (observed_.flags[row] ^ model_.flags[row]) & model_.flags_defined[row] &
           observed_.flag_bits;
  }

  std::optional<std::size_t> known_fault(std::size_t row) const {
    if (!options_.name_compiler_faults) return std::nullopt;
    const Situation seen{batch_->row(row),
                         {.value = observed_.value[row], .flags = observed_.flags[row]},
                         form_.width};
    for (std::size_t i = 0; i < form_.rules.size(); ++i) {
      if (form_.rules[i].kind == RuleKind::compiler_fault && form_.rules[i].applies(seen))
        return first_rule + i;
    }
    return std::nullopt;
  }

  Backend& backend_;
  const Instruction& instruction_;
  const Form& form_;
  const CrossCheckOptions& options_;
  const CaseBatch* batch_ = nullptr;
  Observed observed_;
  std::uint64_t bits_compared_ = 0;
  OutcomeOf<std::vector<std::uint64_t>> model_;
};

struct Mismatches {
  std::uint64_t count = 0;
  std::uint64_t first_index = 0;
  CaseLine first_line;
};

// What one thread found. Merging gives the same total in any order.
struct Tally {
  std::uint64_t cases = 0;
  std::uint64_t bits_compared = 0;
  std::map<std::size_t, Mismatches> by_kind;
  std::vector<Profile> matching;
  std::set<Profile> tested{};
  std::exception_ptr failure{};

  void merge(const Tally& other) {
    cases += other.cases;
    bits_compared += other.bits_compared;
    for (const auto& [kind, theirs] : other.by_kind) {
      Mismatches& ours = by_kind[kind];
      const std::uint64_t count = ours.count + theirs.count;
      if (ours.count == 0 || theirs.first_index < ours.first_index) ours = theirs;
      ours.count = count;
    }
    if (!failure) failure = other.failure;
    tested.insert(other.tested.begin(), other.tested.end());
    std::erase_if(matching, [&](Profile profile) {
      return std::ranges::count(other.matching, profile) == 0;
    });
  }
};

void tally_batch(Comparison& comparison, std::uint64_t first, std::size_t count, Profile profile,
                 Tally& tally) {
  const bool conforms = comparison.conforms_to(profile);
  tally.cases += count;
  tally.bits_compared += comparison.bits_compared();
  for (std::size_t i = 0; !conforms && i < count; ++i) {
    const auto kind = comparison.kind_of_mismatch(i);
    if (!kind) continue;
    Mismatches& found = tally.by_kind[*kind];
    if (found.count++ == 0) found = {1, first + i, comparison.line(i)};
  }
  if (tally.matching.empty()) return;
  const std::uint64_t bits_compared = comparison.bits_compared();
  const auto try_profile = [&](Profile other) {
    if (other == profile) return std::pair(conforms, bits_compared);
    const bool matches = comparison.conforms_to(other);
    return std::pair(matches, comparison.bits_compared());
  };
  // A profile is put to the test where it defines other bits than `portable` does.
  const auto portable = try_profile(Profile::portable);
  std::erase_if(tally.matching, [&](Profile other) {
    const auto [matches, bits] = other == Profile::portable ? portable : try_profile(other);
    if (bits != (other == Profile::portable ? 0 : portable.second)) tally.tested.insert(other);
    return !matches;
  });
}

Tally tally_all(Backend& backend, const Instruction& instruction, const CaseSet& cases,
                const CrossCheckOptions& options) {
  const std::size_t per_batch = backend.best_batch_rows() / instruction.form().lanes();
  const std::uint64_t batches = (cases.size() + per_batch - 1) / per_batch;
  std::atomic<std::uint64_t> next_batch = 0;
  const auto work = [&](bool on_calling_thread) {
    Tally tally{0, 0, {}, options.also_try};
    Comparison comparison(backend, instruction, options);
    CaseBatch batch(instruction.form());
    try {
      for (std::uint64_t number = next_batch++; number < batches; number = next_batch++) {
        const std::uint64_t first = number * per_batch;
        const std::size_t count = std::min<std::uint64_t>(per_batch, cases.size() - first);
        cases.fill(first, count, batch);
        comparison.observe(batch);
        tally_batch(comparison, first, batch.cases(), options.profile, tally);
        if (on_calling_thread && options.keep_going && !options.keep_going(first + count))
          next_batch = batches;
      }
    } catch (const BackendError&) {
      next_batch = batches;
      tally.failure = std::current_exception();
    } catch (...) {
      next_batch = batches;  // stops the other threads
      throw;
    }
    return tally;
  };
  std::vector<std::future<Tally>> others;
  while (others.size() + 1 < std::min<std::uint64_t>(options.jobs, batches))
    others.push_back(std::async(std::launch::async, work, false));
  Tally total = work(true);
  for (std::future<Tally>& other : others) total.merge(other.get());
  if (total.failure && total.by_kind.empty()) std::rethrow_exception(total.failure);
  return total;
}

// Keeps the last line that was seen to fail, so a fault that comes and goes is still shown truly.
CaseLine shrunk_example(Comparison& comparison, CaseLine example, std::size_t kind,
                        const CrossCheckOptions& options) {
  const auto first_failure = [&](CaseBatch& candidates) -> std::optional<std::vector<Inputs>> {
    if (options.confine) options.confine(candidates);
    comparison.observe(candidates);
    if (comparison.conforms_to(options.profile)) return std::nullopt;
    for (std::size_t i = 0; i < candidates.cases(); ++i) {
      if (comparison.kind_of_mismatch(i) != kind) continue;
      example = comparison.line(i);
      return example.lanes;
    }
    return std::nullopt;
  };
  try {
    shrink(example.instruction->form(), example.lanes, first_failure);
  } catch (const BackendError&) {
    // The mismatch stands, as simple as it has become.
  }
  return example;
}

CrossCheckReport report_of(const Tally& tally, Backend& backend, const Instruction& instruction,
                           const CrossCheckOptions& options) {
  CrossCheckReport report{
      tally.cases, tally.bits_compared, 0,
      {},          tally.matching,      {tally.tested.begin(), tally.tested.end()}};
  Comparison comparison(backend, instruction, options);
  for (const auto& [kind, found] : tally.by_kind) {
    const Rule* fault = kind >= first_rule ? &instruction.form().rules[kind - first_rule] : nullptr;
    if (fault == nullptr) report.mismatches += found.count;
    report.findings.push_back(
        {fault, found.count, shrunk_example(comparison, found.first_line, kind, options)});
  }
  return report;
}

}  // namespace

CrossCheckReport cross_check(Backend& backend, const Instruction& instruction, const CaseSet& cases,
                             const CrossCheckOptions& options) {
  return report_of(tally_all(backend, instruction, cases, options), backend, instruction, options);
}

CrossCheckReport cross_check(Backend& backend, const Instruction& instruction,
                             const std::function<bool(CaseBatch&)>& next,
                             const CrossCheckOptions& options) {
  Tally tally{0, 0, {}, options.also_try};
  Comparison comparison(backend, instruction, options);
  for (CaseBatch batch(instruction.form()); next(batch);) {
    comparison.observe(batch);
    tally_batch(comparison, tally.cases, batch.cases(), options.profile, tally);
  }
  return report_of(tally, backend, instruction, options);
}

std::string format_finding(const Finding& finding, Profile profile, std::uint64_t seed) {
  const CaseLine& example = finding.example;
  std::string text = format_case_line(example) + "  # expected " +
                     format_outcomes(example.instruction->form(), evaluate(example, profile));
  for (const Rule* rule :
       example.instruction->rules_broken_by(example.lanes, example.claimed, profile))
    text.append("; rule ").append(rule->name);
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
