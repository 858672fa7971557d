#include "commands.hpp"

#include <bitoracle/emu.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <sstream>
#include <utility>

#include "output.hpp"
#include "progress.hpp"

namespace bitoracle::cli {
namespace {

int status_of(Conclusion conclusion) { return static_cast<int>(conclusion); }

std::string joined(const std::vector<std::string>& words) {
  return fmt::format("{}", fmt::join(words, " "));
}

struct Reply {
  std::string text;
  Conclusion conclusion;
  bool has_claim;
};

// In a program each word gets a line, so that a comment does not swallow the values after it.
std::string program_text(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words)
    text += (text.empty() ? "" : word.find('=') == std::string::npos ? " " : "\n") + word;
  return text;
}

Reply reply_to(std::string_view line, std::string_view as_program, Profile profile,
               const Arguments& arguments) {
  const auto result = answer_or_run(line, as_program, profile, arguments.compiler_flags);
  if (const Answer* found = std::get_if<Answer>(&result)) {
    return {arguments.json ? to_json(*found) + '\n'
                           : format_answer(*found, {arguments.explain, wants_colour()}),
            found->conclusion(), found->has_claim()};
  }
  const auto& found = std::get<Evaluation>(result);
  return {arguments.json ? to_json(found) + "\n" : format_evaluation(found), found.conclusion(),
          found.verdict.has_value()};
}

Conclusion print_reply(const Reply& reply) {
  print(reply.text);
  return reply.conclusion;
}

// A wheel puts z3 beside this command, in a folder that need not be on PATH.
std::vector<std::string> solver_command(const Arguments& arguments) {
  if (arguments.solver) {
    std::istringstream words(*arguments.solver);
    return {std::istream_iterator<std::string>(words), {}};
  }
  std::error_code ignored;
  const auto beside =
      std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename("z3");
  return {std::filesystem::exists(beside, ignored) ? beside.string() : "z3"};
}

ProveOptions prove_options(const Arguments& arguments) {
  ProveOptions options{arguments.assumptions,
                       arguments.profile.value_or(Profile::portable),
                       std::chrono::milliseconds(std::llround(arguments.timeout * 1000)),
                       {},
                       system_solver(solver_command(arguments)),
                       arguments.smt.has_value()};
  if (arguments.method || arguments.solver)
    options.method = find_method(arguments.method.value_or("solver"));
  return options;
}

int answer_each_line(const Arguments& arguments) {
  // The other end of a pipe may wait for an answer before it asks more.
  CaseReader reader("<stdin>", [read = read_from_file("-")](std::span<char> into) {
    try {
      flush_output();
    } catch (const InputError& error) {
      throw std::runtime_error(error.what());  // no line of the input is to blame
    }
    return read(into);
  });
  bool had_error = false;
  bool had_mismatch = false;
  bool judged_some = false;
  bool could_not_judge = false;
  while (true) {
    std::optional<Reply> found;
    const auto parse = [&](std::string_view text, CaseLine&) {
      if (!text.starts_with("//"))
        found = reply_to(text, text, arguments.profile.value_or(reader.profile()), arguments);
    };
    try {
      if (reader.next(parse) == nullptr) break;
    } catch (const InputError& error) {
      if (::isatty(STDIN_FILENO) == 0) throw;
      print_error(error.what());  // a person can try again
      had_error = true;
    }
    if (!found) continue;
    const Conclusion conclusion = print_reply(*found);
    had_mismatch = had_mismatch || conclusion == Conclusion::mismatch;
    judged_some = judged_some || (conclusion == Conclusion::conforms && found->has_claim);
    could_not_judge = could_not_judge || conclusion == Conclusion::incomplete;
  }
  std::ranges::for_each(reader.shortfalls(), print_error);
  // Among claims that were judged, one that cannot be is no failure.
  const bool is_incomplete = (could_not_judge && !judged_some) || !reader.shortfalls().empty();
  return had_error ? bad_input : status_of(conclude(had_mismatch, is_incomplete));
}

VectorOptions vector_options(const Arguments& arguments) {
  return {arguments.profile.value_or(Profile::portable), arguments.seed, arguments.count,
          arguments.json, arguments.machine_code};
}

Instructions forms_for_vectors(const Arguments& arguments) {
  Instructions forms = select_for_vectors(arguments.words, arguments.machine_code);
  std::ranges::for_each(left_out_by_count(forms, vector_options(arguments)), print_error);
  return forms;
}

// `as_faults` is for text that groups the mismatches, in place of showing the first few.
VectorCheckOptions check_options(const Arguments& arguments, const ReportFiles& files,
                                 bool as_faults) {
  const auto show = [&arguments, as_faults](const Mismatch& mismatch) {
    if (arguments.json) return print_line(to_json(mismatch));
    if (!as_faults && mismatch.is_among_first) print(format_mismatch(mismatch));
  };
  return {arguments.profile, arguments.no_flags, show, files.baseline()};
}

int finish_check(const CheckSummary& summary, const Arguments& arguments, const ReportFiles& files,
                 bool as_faults) {
  arguments.json ? print_line(to_json(summary))
                 : print(as_faults ? format_report(summary) : format_summary(summary));
  std::ranges::for_each(summary.why_incomplete, print_error);
  files.write(summary.forms, summary.why_incomplete, summary.is_whole);
  return status_of(summary.conclusion());
}

}  // namespace

int run_eval(const Arguments& arguments) {
  if (arguments.words.size() == 1 && arguments.words[0] == "-") return answer_each_line(arguments);
  return status_of(print_reply(reply_to(joined(arguments.words), program_text(arguments.words),
                                        arguments.profile.value_or(Profile::portable), arguments)));
}

int run_bits(const Arguments& arguments) {
  const BitMap map =
      Program(program_text(arguments.words), system_compiler(arguments.compiler_flags))
          .bits(arguments.profile.value_or(Profile::portable),
                system_solver(solver_command(arguments)));
  arguments.json ? print_line(to_json(map)) : print(format_bits(map));
  return status_of(map.conclusion());
}

int run_prove(const Arguments& arguments) {
  ProveOptions options = prove_options(arguments);
  const auto compile = [&](const std::string& path, const std::string& function) {
    if (arguments.smt) require_apart(*arguments.smt, path);
    return system_compiler(arguments.compiler_flags).compile(path, function);
  };
  const auto read = [&](std::string_view side, const std::string& text) {
    try {
      return Program(text, {compile, arguments.compiler_flags});
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", side, error.what()));
    }
  };
  if (arguments.smt) require_writable(*arguments.smt);
  const Program spec = read("SPEC", arguments.spec);
  const Proof proof = prove(spec, read("CANDIDATE", arguments.candidate), options);
  arguments.json ? print_line(to_json(proof)) : print(format_proof(proof));
  if (arguments.smt) write_file(*arguments.smt, proof.query);
  return status_of(proof.conclusion);
}

int run_list(const Arguments& arguments) {
  for (const Instruction* instruction : select_instructions(arguments.words)) {
    const Form& form = instruction->form();
    print_line(arguments.json
                   ? to_json(*instruction)
                   : fmt::format("{:<19} {:<7}{}", form.name, form.family->name, form.summary));
  }
  return 0;
}

int run_info(const Arguments& arguments) {
  if (arguments.json) return run_list(arguments);
  const char* gap = "";
  for (const Instruction* instruction : select_instructions(arguments.words))
    print(std::exchange(gap, "\n") + format_info(*instruction));
  return 0;
}

int run_check(const Arguments& arguments) {
  auto path = arguments.words.begin();
  const auto next = [&] {
    return path == arguments.words.end() ? nullptr : std::make_unique<CaseReader>(*path++);
  };
  const ReportFiles files("check", arguments.reports, arguments.words);
  const bool as_faults = files.baseline().has_value();
  return finish_check(check_vectors(next, check_options(arguments, files, as_faults)), arguments,
                      files, as_faults);
}

int run_test(const Arguments& arguments) {
  ProgramOptions how{.is_interrupted = was_interrupted,
                     .on_error_output = pass_on_error_output,
                     .warn = print_error};
  if (arguments.deadline) how.deadline = std::chrono::seconds(*arguments.deadline);
  const auto program = open_program(arguments.program, how);
  const ReportFiles files("test", arguments.reports, arguments.program);
  const Instructions forms = forms_for_vectors(arguments);
  catch_interrupt();
  const CheckSummary summary = test_emulator(*program, forms,
                                             {.vectors = vector_options(arguments),
                                              .check = check_options(arguments, files, true),
                                              .progress = Progress()});
  return finish_check(summary, arguments, files, true);
}

int run_gen(const Arguments& arguments) {
  VectorWriter writer(forms_for_vectors(arguments), vector_options(arguments));
  for (std::string lines = writer.next_lines(); !lines.empty(); lines = writer.next_lines())
    print(lines);
  return 0;
}

int run_solve(const Arguments& arguments) {
  if (arguments.choice == "for") {
    if (arguments.words.size() < 2) throw InputError("solve for takes a family and a program");
    const Program program(program_text({arguments.words.begin() + 1, arguments.words.end()}),
                          system_compiler(arguments.compiler_flags));
    const PortSolution found = solve_for(arguments.words[0], program, prove_options(arguments));
    arguments.json ? print_line(to_json(found)) : print(format_solution(found));
    return status_of(found.proof.conclusion);
  }
  if (!arguments.assumptions.empty()) throw InputError("--assume is for `solve for`");
  const auto show = [&](const auto& solution) {
    arguments.json ? print_line(to_json(solution)) : print(solution.text);
  };
  const std::string question = joined(arguments.words);
  arguments.choice == "prmt" ? show(solve_prmt(question)) : show(solve_lop3(question));
  return 0;
}

int run_verify(const Arguments& arguments) {
  VerifyOptions options = arguments.verify;
  options.forms = arguments.words;
  options.profile = arguments.profile.value_or(Profile::portable);
  options.seed = arguments.seed;
  options.count = arguments.count;
  options.json = arguments.json;
  options.deadline = arguments.deadline;
  if (arguments.emit) {
    for (const auto& path : emit_modules(options, *arguments.emit)) print_line(path.string());
    return 0;
  }
  const ReportFiles files(
      "verify", arguments.reports,
      options.record ? std::vector{*options.record} : std::vector<std::string>());
  options.baseline = files.baseline();
  catch_interrupt();
  const auto report = [](std::string_view lines) {
    print(lines);
    flush_output();
  };
  const VerifyTotals totals = verify(options, {report, print_error, Progress(), was_interrupted});
  files.write(totals.passes, totals.why_incomplete, totals.is_whole);
  return status_of(totals.conclusion());
}

}  // namespace bitoracle::cli
