#include "verify/backend_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "progress.hpp"

namespace bitoracle::cli {
namespace {

// Many driver errors stick, so that every later call fails too.
constexpr unsigned most_failures_in_a_row = 3;

// The profiles that can tell something about these forms; none if `portable` is the only one.
std::vector<Profile> profiles_for(const Forms& forms) {
  std::vector<Profile> relevant;
  for (const ProfileInfo& info : profiles) {
    const auto is_refined = [&](const Instruction* each) {
      return refines(info.profile, each->form().family);
    };
    if (std::ranges::any_of(forms, is_refined)) relevant.push_back(info.profile);
  }
  if (!relevant.empty()) relevant.insert(relevant.begin(), Profile::portable);
  return relevant;
}

class BackendRun {
 public:
  BackendRun(VerifyRun& run, std::string_view name)
      : run_(run),
        options_(run.options),
        name_(name),
        count_(run.count.value_or(default_verify_count)),
        backend_(open(Controls::from_memory)),
        identity_(backend_->identity()) {}

  void run_forms(const Forms& forms) {
    run_.printer.begin_backend(name_, identity_);
    if (run_.recording) run_.recording->begin_source(identity_);
    matching_ = profiles_for(forms);
    Forms runnable;
    for (const Instruction* instruction : forms) {
      if (const auto reason = why_not_run(instruction->form())) {
        miss(*instruction, "", *reason);
      } else if (options_.no_sample || attempt(*instruction, "samples", &BackendRun::run_sample)) {
        runnable.push_back(instruction);
      }
    }
    for (const Instruction* instruction : runnable) {
      if (wants_literals(instruction->form()))
        attempt(*instruction, "literals", &BackendRun::run_literals);
    }
    for (const Instruction* instruction : runnable) {
      if (wants_sweep(instruction->form())) attempt(*instruction, "sweeps", &BackendRun::run_sweep);
    }
    run_.printer.end_backend();
    if (tested_.empty()) return;
    std::erase_if(matching_, [&](Profile profile) { return !tested_.contains(profile); });
    run_.printer.matching_profiles(name_, identity_, matching_);
  }

 private:
  std::unique_ptr<Backend> open(Controls controls) const {
    BackendOptions how{.device = options_.device.value_or(0),
                       .controls = controls,
                       .run_aliases = run_.profile == Profile::x86_no_lzcnt};
    if (options_.deadline) how.deadline = std::chrono::seconds(*options_.deadline);
    return open_backend(name_, how);
  }

  std::optional<std::string> why_not_run(const Form& form) const {
    if (options_.no_sample && !wants_sweep(form) && !wants_literals(form))
      return "it has no literals, and --no-sample leaves nothing else";
    return backend_->why_unsupported(form);
  }

  bool wants_sweep(const Form& form) const {
    return options_.exhaustive &&
           (options_.no_sample ||
            sample_cases(form, run_.seed, count_)->coverage() != Coverage::exhaustive);
  }

  bool wants_literals(const Form& form) const {
    return options_.literals && name_ == "cuda" &&
           std::ranges::any_of(form.operands, &Operand::is_control);
  }

  // False if the form is not worth another kind of pass.
  bool attempt(const Instruction& instruction, std::string_view passes,
               void (BackendRun::*run_passes)(const Instruction&)) {
    if (was_interrupted()) why_stopped_ = "interrupted";
    if (!why_stopped_.empty()) return miss(instruction, passes, why_stopped_);
    passes_ = passes;
    bool finished = false;
    try {
      (this->*run_passes)(instruction);
      failures_in_a_row_ = 0;
      finished = true;
    } catch (const IllegalInstruction& error) {
      miss(instruction, passes, error.what());
    } catch (const BackendError& error) {
      fail(instruction, error);
    } catch (const BackendUnavailable& error) {
      fail(instruction, error);
    }
    keep();
    return finished;
  }

  void keep() {
    if (run_.recording) run_.recording->keep();
  }

  void fail(const Instruction& instruction, const std::exception& error) {
    run_.score.fall_short(fmt::format("the {} back end failed on {}: {}", name_,
                                      instruction.form().name, error.what()));
    if (++failures_in_a_row_ == most_failures_in_a_row ||
        dynamic_cast<const BackendHung*>(&error) != nullptr)
      why_stopped_ = "the back end failed earlier";
    miss(instruction, passes_, error.what());
  }

  bool miss(const Instruction& instruction, std::string_view passes, const std::string& reason) {
    const bool has_run = run_.score.has_run(instruction);
    run_.printer.pass({.form = &instruction.form(),
                       .identity = identity_,
                       .why_skipped = has_run ? fmt::format("{}: {}", passes, reason) : reason});
    run_.score.miss(instruction, passes, reason);
    return false;
  }

  void run_sample(const Instruction& instruction) {
    const Form& form = instruction.form();
    const auto cases = own_shard(sample_cases(form, run_.seed, count_));
    const Pass pass = run_pass(*backend_, instruction, *cases, name_of(cases->coverage()),
                               {.also_try = matching_, .jobs = options_.jobs},
                               left_out_of_sample(form, run_.seed, count_));
    matching_ = pass.report.still_matching;
    tested_.insert(pass.report.put_to_the_test.begin(), pass.report.put_to_the_test.end());
    if (!run_.recording || cases->size() == 0 || pass.report.cases < cases->size()) return;
    run_.count ? run_.recording->add_all(*backend_, instruction, *cases)
               : run_.recording->add_compact_sample(*backend_, instruction, run_.seed);
  }

  // Only the profile asked for is swept: each further one would take as long again.
  void run_sweep(const Instruction& instruction) {
    const auto cases = own_shard(sweep_cases(instruction.form(), run_.seed));
    const Pass pass = run_pass(*backend_, instruction, *cases, name_of(cases->coverage()),
                               {.jobs = options_.jobs});
    if (pass.report.mismatches == 0) return;
    // Every chip's profile holds all that `portable` does.
    std::erase_if(matching_, [&](Profile profile) {
      return profile == run_.profile || run_.profile == Profile::portable;
    });
  }

  void run_literals(const Instruction& instruction) {
    if (!optimising_) optimising_ = open(Controls::literals_optimised);
    if (!plain_) plain_ = open(Controls::literals_unoptimised);
    const auto cases = own_shard(literal_cases(instruction.form(), run_.seed, count_));
    run_.ran_literals = true;
    run_pass(*optimising_, instruction, *cases, "literals", {.name_compiler_faults = true});
    keep();
    run_pass(*plain_, instruction, *cases, "literals-O0", {.name_compiler_faults = true});
  }

  std::unique_ptr<CaseSet> own_shard(std::unique_ptr<CaseSet> whole) const {
    return shard_of(std::move(whole), options_.shard - 1, options_.shards);
  }

  Pass run_pass(Backend& backend, const Instruction& instruction, const CaseSet& cases,
                std::string_view whole_method, CrossCheckOptions how, std::string left_out = {}) {
    const Form& form = instruction.form();
    const std::string method = options_.shards == 1 ? std::string(whole_method)
                                                    : fmt::format("{}:{}/{}", whole_method,
                                                                  options_.shard, options_.shards);
    Progress progress(fmt::format("{} {}", form.name, method), cases.size());
    how.profile = run_.profile;
    how.keep_going = [&](std::uint64_t done) {
      progress.show(done);
      return !was_interrupted();
    };
    Pass pass{&form,        identity_,    method,
              run_.profile, run_.seed,    cross_check(backend, instruction, cases, how),
              "",           cases.size(), std::move(left_out)};
    progress.clear();
    // A shard of a small set may have no case at all.
    if (cases.size() == 0) return pass;
    if (pass.report.bits_compared == 0) {
      miss(instruction, passes_, "there was no defined bit to compare");
      return pass;
    }
    const bool is_whole = pass.report.cases == cases.size();
    run_.printer.pass(pass);
    run_.score.add(instruction, pass);
    if (!is_whole) run_.score.miss(instruction, passes_, "it was cut short");
    if (!is_whole && !was_interrupted())
      run_.score.fall_short(fmt::format("the {} back end failed on {}", name_, form.name));
    if (run_.recording && (is_whole || !pass.report.findings.empty())) {
      run_.recording->add_report(form, is_whole ? method : method + ":unfinished", run_.seed,
                                 pass.report);
    }
    return pass;
  }

  VerifyRun& run_;
  const VerifyArguments& options_;
  std::string_view name_;
  std::uint64_t count_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Backend> optimising_;  // these two compile control operands as literals
  std::unique_ptr<Backend> plain_;
  std::string identity_;
  std::vector<Profile> matching_;  // the profiles that this back end has not contradicted
  std::set<Profile> tested_;
  std::string_view passes_;  // the kind that is running
  unsigned failures_in_a_row_ = 0;
  std::string why_stopped_;
};

}  // namespace

void skip_backend(VerifyRun& run, std::string_view name, const Forms& forms,
                  const std::string& reason) {
  run.printer.skip(name, forms, reason);
  for (const Instruction* instruction : forms) run.score.miss(*instruction, "", reason);
}

void run_backend(VerifyRun& run, std::string_view name, const Forms& forms) {
  if (was_interrupted()) return skip_backend(run, name, forms, "interrupted");
  std::optional<BackendRun> opened;
  try {
    opened.emplace(run, name);
  } catch (const BackendUnavailable& error) {
    return skip_backend(run, name, forms, error.what());
  } catch (const BackendError& error) {
    run.score.fall_short(fmt::format("the {} back end failed: {}", name, error.what()));
    return skip_backend(run, name, forms, "the back end failed");
  }
  run.opened_a_device = run.opened_a_device || name != "x86";
  opened->run_forms(forms);
}

}  // namespace bitoracle::cli
