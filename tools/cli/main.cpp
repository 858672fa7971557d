#include <bitoracle/emulator.hpp>
#include <bitoracle/verify.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "commands.hpp"
#include "output.hpp"
#include "shell/command_help.hpp"

namespace bitoracle::cli {
namespace {

// Numbers are read as in case lines. CLI11 would wrap -1 round to a huge count.
std::uint64_t number_within(const std::string& name, std::string_view text, std::uint64_t least,
                            std::uint64_t most) {
  try {
    return parse_number_within(text, least, most);
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

template <class Target>
void add_number(CLI::App& command, const std::string& name, Target& target, std::uint64_t least,
                std::uint64_t most, const std::string& help) {
  const auto store = [=, &target](const std::string& text) {
    target = static_cast<Target>(number_within(name, text, least, most));
  };
  command.add_option_function<std::string>(name, store, help)->type_name("N");
}

void read_shard(std::string_view text, VerifyOptions& verify) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) throw InputError("--shard: expected I/N, such as 2/8");
  verify.shards =
      static_cast<unsigned>(number_within("N of --shard I/N", text.substr(slash + 1), 1, 1000000));
  verify.shard = static_cast<unsigned>(
      number_within("I of --shard I/N", text.substr(0, slash), 1, verify.shards));
}

CLI::Option* add_text(CLI::App& command, const std::string& name,
                      std::optional<std::string>& target, const std::string& help) {
  return command.add_option_function<std::string>(
      name, [&target](const std::string& text) { target = text; }, help);
}

// In the order that CLI11 takes them. It would read the memory operand [rbx] as a list, and -> or
// the expression -x as an option, so a blank is put before them.
std::vector<std::string> reversed_words(int argc, char** argv) {
  const std::string_view command = argc > 1 ? argv[1] : "";
  const bool takes_programs =
      command == "eval" || command == "bits" || command == "prove" ||
      (command == "solve" && argc > 2 && std::string_view(argv[2]) == "for");
  std::vector<std::string> words;
  for (int at = argc - 1; at > 0; --at) {
    std::string& word = words.emplace_back(argv[at]);
    const bool is_option = word == "-" || word == "-h" || word.starts_with("--") ||
                           std::string_view(argv[at - 1]) == "--cflag";
    if (takes_programs && !is_option && word.find_first_of("[-") == 0) word.insert(0, 1, ' ');
  }
  return words;
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "bitoracle " BITORACLE_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer(R"(Examples:
  bitoracle eval 'bfe.u32 0xdeadbeef, 8, 8'
  bitoracle info bsr.32
  bitoracle prove clz.b32 bits.c:fastclz
  bitoracle test --machine-code -- ./my-emulator
  bitoracle verify

Exit status: 0 all is well, 1 a mismatch or a difference, 2 bad usage or input,
3 incomplete: something that was asked for was not compared or not decided.)");

    CLI::App& eval = add_command("eval", "Evaluate an instruction or a short program", run_eval, R"(
  bitoracle eval 'bfe.u32 0xdeadbeef, 8, 8'
  bitoracle eval --profile amd-zen3 bsr.32 0 dest=-1
  bitoracle eval --explain 'bfe.s32 %r1, %r2, 8, 8; r2=0xdeadbeef'
  bitoracle eval 'lzcntw %r9w, %r10w r9=1'
  bitoracle eval '__byte_perm(0x44332211, 0, 0x0123)'
  bitoracle eval 'shfl.sync.bfly.b32 %laneid, 1, 31, 0xffffffff'
  bitoracle eval 'bswap eax; sar eax, 16' eax=0x400000
  bitoracle eval bits.c:fastclz x=0x100)");
    eval.add_option("LINE", arguments_.words,
                    "A case line, or a program followed by NAME=VALUE for each\ninput; - reads one "
                    "per line from standard input")
        ->required();
    add_profile(eval);
    eval.add_flag("--explain", arguments_.explain, "Draw what one instruction does")
        ->excludes("--json");
    add_compiler_flags(eval);

    add_bits();
    add_prove();

    add_command("list", "List the forms", run_list,
                "\n  bitoracle list\n  bitoracle list x86 --json")
        .add_option("FORM", arguments_.words, forms_help);

    add_command("info", "Show a form in full, with its evidence", run_info,
                "\n  bitoracle info fns.b32\n  bitoracle info bswap")
        .add_option("FORM", arguments_.words, "Forms or mnemonics")
        ->required();

    CLI::App& check =
        add_command("check", "Judge someone's results against the model", run_check, R"(
  bitoracle check my-emulator.cases
  echo 'lzcnt.32 1 -> 31' | bitoracle check -)");
    check
        .add_option("FILE", arguments_.words,
                    "Files of case lines or JSON Lines; - is standard input")
        ->required();
    add_profile(check);
    add_no_flags(check);
    add_report_files(check);

    CLI::App& gen = add_command("gen", "Write test vectors", run_gen, R"(
  bitoracle gen bfe bfi --count 1000 > fields.cases
  bitoracle gen shl.8 --machine-code
  bitoracle gen x86 --json | ./my-emulator | bitoracle check -)");
    add_vector_options(gen);

    add_test();
    add_verify();
    add_solve();
    add_shell_commands();
  }

  int run(int argc, char** argv) {
    // CLI11 would take the program's words for more forms.
    if (argc > 1 && std::string_view(argv[1]) == "test") {
      char** const end = argv + argc;
      char** const mark = std::find(argv, end, std::string_view("--"));
      arguments_.program.assign(std::min(mark + 1, end), end);
      argc = static_cast<int>(mark - argv);
    }
    try {
      app_.parse(reversed_words(argc, argv));
    } catch (const CLI::Success& help_or_version) {
      app_.exit(help_or_version);
      return 0;
    }
    if (app_.get_subcommands().empty())
      throw InputError("a command is needed; see `bitoracle --help`");
    return status_;
  }

 private:
  static constexpr const char* program_help =
      "A form, a C expression, lines of assembly, or FILE:FUNCTION";
  static constexpr const char* forms_help = "Forms, mnemonics or families; none means all";

  CLI::App& add_command(const std::string& name, const std::string& summary,
                        const std::function<int(const Arguments&)>& run,
                        const std::string& examples) {
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.add_flag("--json", arguments_.json, "Print JSON Lines");
    command.footer("Examples:" + examples);
    command.callback([this, run] { status_ = run(arguments_); });
    return command;
  }

  void add_profile(CLI::App& command) {
    std::string help = "Which bits count as defined:";
    for (const ProfileInfo& info : profiles) help += "\n" + std::string(info.name);
    command
        .add_option_function<std::string>(
            "--profile",
            [this](const std::string& name) { arguments_.profile = find_profile(name); }, help)
        ->type_name("NAME");
  }

  void add_seed_and_count(CLI::App& command, const std::string& default_count) {
    add_number(command, "--seed", arguments_.seed, 0, ones(64), "Seed of the cases (default 1)");
    add_number(command, "--count", arguments_.count, 1, ones(48),
               "Cases per form (default: " + default_count + ")");
  }

  void add_vector_options(CLI::App& command) {
    command.add_option("FORM", arguments_.words, forms_help);
    command.add_flag("--machine-code", arguments_.machine_code,
                     "Whole instructions, with bytes and states, as JSON;\nx86 unless forms of a64 "
                     "or rv64 are named");
    add_profile(command);
    add_seed_and_count(command, "all essential ones");
  }

  void add_no_flags(CLI::App& command) {
    command.add_flag("--no-flags", arguments_.no_flags,
                     "Excuse a program that gives no flags or predicates");
  }

  void add_report_files(CLI::App& command) {
    ReportPaths& paths = arguments_.reports;
    add_text(command, "--baseline", paths.baseline,
             "Fail only on faults that this file does not list")
        ->type_name("FILE");
    add_text(command, "--write-baseline", paths.write_baseline,
             "Save the faults and the unsupported forms")
        ->type_name("FILE");
    add_text(command, "--junit", paths.junit, "Write a report for a CI system")->type_name("FILE");
  }

  void add_compiler_flags(CLI::App& command) {
    command
        .add_option("--cflag", arguments_.compiler_flags,
                    "A flag for clang or nvcc, such as -Iinclude; may be repeated")
        ->allow_extra_args(false)
        ->type_name("FLAG");
  }

  void add_bits() {
    CLI::App& bits =
        add_command("bits", "Show where each bit of a program's result comes from", run_bits, R"x(
  bitoracle bits '__byte_perm(a, b, 0x7632)'
  bitoracle bits 'shr.u32 t, q, 8; lop3.b32 h, t, 0xf000f0, 0x64006400, 0xea;'
  bitoracle bits k.cu:dequant result=%r5)x");
    bits.add_option("PROGRAM", arguments_.words, program_help)->required();
    add_profile(bits);
    add_compiler_flags(bits);
  }

  void add_assumptions_and_timeout(CLI::App& command) {
    command
        .add_option("--assume", arguments_.assumptions,
                    "Only for inputs where this C expression is true; may be repeated")
        ->allow_extra_args(false)
        ->type_name("EXPR");
    command.add_option("--timeout", arguments_.timeout, "Then the answer is unknown (default 60)")
        ->type_name("SECONDS");
  }

  void add_prove() {
    CLI::App& prove = add_command(
        "prove", "Prove a program equal to another, wherever that one is defined", run_prove, R"x(
  bitoracle prove clz.b32 bits.c:fastclz
  bitoracle prove '__clz(x)' '31 - bsr(x)' --assume 'x != 0'
  bitoracle prove 'x & -x' 'blsi eax, edi edi=x')x");
    prove.add_option("SPEC", arguments_.spec, program_help)->required();
    prove
        .add_option("CANDIDATE", arguments_.candidate,
                    "Another, which must be defined and the same")
        ->required();
    add_assumptions_and_timeout(prove);
    add_profile(prove);
    add_text(prove, "--smt", arguments_.smt, "Save the query in SMT-LIB 2")->type_name("FILE");
    add_text(prove, "--method", arguments_.method, "Use only this one")
        ->transform(CLI::IsMember({"sweep", "diagrams", "solver"}, CLI::ignore_case));
    add_text(prove, "--solver", arguments_.solver,
             "Decide with this SMT-LIB solver, which gets a file's name")
        ->type_name("COMMAND")
        ->excludes("--method");
    add_compiler_flags(prove);
  }

  void add_test() {
    CLI::App& test = add_command(
        "test", "Test the emulator that follows --, as in: -- PROGRAM ARG...", run_test, R"(
  bitoracle test --machine-code -- python my_adapter.py
  bitoracle test --machine-code --baseline known.txt --junit report.xml -- ./my-emulator
  bitoracle test bfe prmt -- ./my-ptx-emulator --quiet)");
    add_vector_options(test);
    add_no_flags(test);
    add_report_files(test);
    add_number(test, "--deadline", arguments_.deadline, 1, 86400,
               "Seconds that the program may do nothing (default " +
                   std::to_string(ProgramOptions().deadline.count()) + ")");
  }

  void add_verify() {
    CLI::App& verify =
        add_command("verify", "Cross-check the model against this machine", run_verify, R"(
  bitoracle verify
  bitoracle verify bsr lzcnt --profile amd-zen3
  bitoracle verify --backend ptxas --arch sm_90
  bitoracle verify --backend cuda --literals --profile nvidia --record gpu.cases)");
    verify.add_option("FORM", arguments_.words, forms_help);
    add_text(verify, "--backend", verify_.backend, "Use only this back end")
        ->transform(
            CLI::IsMember(std::vector<std::string>(backend_names.begin(), backend_names.end()),
                          CLI::ignore_case));
    add_profile(verify);
    add_seed_and_count(verify, std::to_string(default_verify_count));
    verify.add_flag("--exhaustive", verify_.exhaustive,
                    "Also run all inputs of forms that read up to 32 bits,\nand all in-range "
                    "controls of wider forms on edge data");
    verify.add_flag("--literals", verify_.literals,
                    "Also test NVIDIA's compiler on literal control operands,\nand on those forms' "
                    "operands as kernel parameters");
    verify.add_flag("--parameters", verify_.parameters,
                    "Also test it on kernel parameters, for all forms of one lane");
    verify
        .add_option("--arch", verify_.targets,
                    "Targets for --backend ptxas (default: five, sm_75 to sm_120)")
        ->type_name("SM,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    verify.add_flag("--no-sample", verify_.no_sample, "Run only what those three options add");
    add_number(verify, "--deadline", arguments_.deadline, 1, 86400,
               "Seconds that a driver may take over one batch (default " +
                   std::to_string(BackendOptions().deadline.count()) + ")");
    add_number(verify, "--device", verify_.device, 0, 1023,
               "Which CUDA or OpenCL device (default 0)");
    verify_.jobs = std::max(std::thread::hardware_concurrency(), 1U);
    add_number(verify, "--jobs", verify_.jobs, 1, 1024, "Threads (default: one for each core)");
    verify
        .add_option_function<std::string>(
            "--shard", [this](const std::string& text) { read_shard(text, verify_); },
            "Run only part I, counted from 1, of N")
        ->type_name("I/N");
    add_report_files(verify);
    CLI::Option* record =
        add_text(
            verify, "--record", verify_.record,
            "Save what the hardware gave: a compact sample,\nor with --count every sampled case")
            ->type_name("FILE");
    add_text(verify, "--emit", arguments_.emit, "Write the PTX modules instead of running them")
        ->type_name("DIR")
        ->excludes(record)
        ->excludes("--json", "--baseline", "--write-baseline", "--junit");
  }

  void add_solve() {
    CLI::App& solve =
        add_command("solve", "Find a selector, a look-up table or an instruction", run_solve, R"x(
  bitoracle solve prmt a3 a2 b1 b0
  bitoracle solve prmt 0x3254
  bitoracle solve lop3 '(a & b) | c'
  bitoracle solve lop3 0x3c
  bitoracle solve for amd '__byte_perm(a, b, 0x6420)'
  bitoracle solve for a64 '(x >> 8) & 0xff')x");
    add_choice(solve, "WHAT", {"prmt", "lop3", "for"}, "What to solve for");
    solve
        .add_option("WANTED", arguments_.words,
                    "For prmt four bytes, most significant first, or a selector;\nfor lop3 an "
                    "expression in a, b and c, or a table;\nafter for, a family and a program")
        ->required();
    add_assumptions_and_timeout(solve);
    add_profile(solve);
    add_compiler_flags(solve);
  }

  void add_shell_commands() {
    CLI::App& completion = *app_.add_subcommand("completion", "Print a shell's completion script");
    completion.footer(
        "Examples:\n  source <(bitoracle completion bash)\n  bitoracle completion fish | source");
    add_choice(completion, "SHELL", {"bash", "zsh", "fish"}, "Which shell");
    completion.callback(
        [this] { print_line(completion_script(arguments_.choice, help_of_commands(app_))); });

    app_.add_subcommand("manual", "Print the man page")
        ->footer("Examples:\n  bitoracle manual | man -l -")
        ->callback([this] { print_line(man_page(help_of_commands(app_))); });
  }

  void add_choice(CLI::App& command, const std::string& name,
                  const std::vector<std::string>& choices, const std::string& help) {
    command.add_option(name, arguments_.choice, help)
        ->required()
        ->transform(CLI::IsMember(choices, CLI::ignore_case));
  }

  CLI::App app_{"Exact reference semantics for bit instructions.", "bitoracle"};
  Arguments arguments_;
  VerifyOptions& verify_ = arguments_.verify;
  int status_ = 0;
};

}  // namespace
}  // namespace bitoracle::cli

int main(int argc, char** argv) {
  using namespace bitoracle::cli;
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is then a failed write like any other
  buffer_output();
  int status = 0;
  try {
    status = CommandLine().run(argc, argv);
    flush_output();
  } catch (const std::exception& error) {
    print_error(error.what());
    status = bad_input;
  }
  if (bitoracle::some_backend_hung()) std::_Exit(status);
  return status;
}
