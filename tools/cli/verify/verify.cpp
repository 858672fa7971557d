#include <fmt/core.h>

#include <algorithm>

#include "left_out.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "verify/backend_run.hpp"

namespace bitoracle::cli {
namespace {

Forms forms_for(std::string_view backend, Forms forms) {
  std::erase_if(
      forms, [&](const Instruction* each) { return backend_for(each->form().family) != backend; });
  return forms;
}

// An option that had nothing to act on was asked for in vain.
void note_idle_options(VerifyRun& run, const Forms& attempted) {
  if (run.options.literals && !run.ran_literals)
    run.score.fall_short(
        "--literals needs an NVIDIA GPU, and a PTX or CUDA form with a control operand",
        "--literals");
  if (run.options.device && !run.opened_a_device) {
    const std::string device = fmt::format("device {}", *run.options.device);
    run.score.fall_short("no form ran on a CUDA or OpenCL " + device, device);
  }
  Forms refined = attempted;
  std::erase_if(
      refined, [&](const Instruction* each) { return !refines(run.profile, each->form().family); });
  if (!refined.empty() && std::ranges::none_of(refined, [&](const Instruction* each) {
        return run.score.has_run(*each);
      })) {
    const std::string profile = fmt::format("the profile {}", name_of(run.profile));
    run.score.fall_short("no form ran that is covered by " + profile, profile);
  }
}

// A bare run may skip forms, but not at the cost of their older passes.
void protect_older_passes(VerifyRun& run) {
  for (const std::string& name : run.recording->older_forms()) {
    const auto is_lost = [&](const Instruction& each) {
      return each.form().name == name && !run.score.has_run(each);
    };
    if (std::ranges::none_of(instructions(), is_lost)) continue;
    return run.score.fall_short(
        fmt::format("{} has passes of {}, which did not run", *run.options.record, name));
  }
}

void finish_recording(Recording& recording, const std::string& path, bool is_complete) {
  if (is_complete) return recording.commit();
  const auto partial = recording.partial_file();
  print_error(
      partial ? fmt::format("the finished passes are in {}, marked as partial", partial->string())
              : path + " was not written");
}

Exit finish(VerifyRun& run, bool forms_were_asked_for) {
  if (was_interrupted()) run.score.fall_short("interrupted; what did not run is not checked");
  VerifyTotals totals = run.score.totals(forms_were_asked_for);
  totals.interrupted = was_interrupted();
  for (const std::string& reason : totals.why_incomplete) print_error(reason);
  if (run.recording)
    finish_recording(*run.recording, *run.options.record, totals.why_incomplete.empty());
  run.printer.finish(totals);
  if (totals.failed > 0) return Exit::mismatch;
  return totals.why_incomplete.empty() ? Exit::ok : Exit::incomplete;
}

Exit emit_modules(const Forms& forms, const Arguments& arguments, const VerifyArguments& verify) {
  if (forms.empty()) throw InputError("--emit needs a PTX or CUDA form");
  const std::uint64_t count = arguments.count.value_or(default_verify_count);
  for (const Instruction* instruction : forms) {
    const Form& form = instruction->form();
    const auto emit = [&](const CaseSet& cases, bool literals) {
      for (const auto& path : emit_ptx(form, cases, literals, *verify.emit))
        print_line(path.string());
    };
    emit(*sample_cases(form, arguments.seed, count), false);
    if (verify.literals) emit(*literal_cases(form, arguments.seed, count), true);
  }
  return Exit::ok;
}

}  // namespace

Exit run_verify(const Arguments& arguments, const VerifyArguments& verify) {
  const Forms selected = select_instructions(arguments.words);
  if ((verify.literals || verify.emit) && verify.backend.value_or("cuda") != "cuda") {
    throw InputError("--literals and --emit are for the cuda back end");
  }
  if (verify.emit) return emit_modules(forms_for("cuda", selected), arguments, verify);

  if (verify.no_sample && !verify.exhaustive && !verify.literals)
    throw InputError("--no-sample needs --exhaustive or --literals");

  const bool is_bare = arguments.words.empty() && !verify.backend;
  VerifyRun run{verify, arguments.profile.value_or(Profile::portable), arguments.seed,
                arguments.count, VerifyPrinter(arguments.json, is_bare)};
  if (verify.record) run.recording.emplace(*verify.record, run.profile);
  run.printer.start(run.profile, run.seed);
  catch_interrupt();
  for (const std::string_view name : backend_names) {
    const Forms forms = forms_for(name, selected);
    if (forms.empty()) continue;
    if (verify.backend.value_or(std::string(name)) == name) {
      run_backend(run, name, forms);
    } else if (!arguments.words.empty()) {
      skip_backend(run, name, forms,
                   fmt::format("only the {} back end was asked for", *verify.backend));
    }
  }
  Forms ran = selected;
  std::erase_if(ran, [&](const Instruction* each) { return !run.score.has_run(*each); });
  if (run.count && !verify.no_sample) warn_of_left_out(ran, run.seed, *run.count);
  note_idle_options(run, verify.backend ? forms_for(*verify.backend, selected) : selected);
  if (is_bare && run.recording) protect_older_passes(run);
  return finish(run, !is_bare);
}

}  // namespace bitoracle::cli
