// Compilers and solvers, as separate programs.
#include <bitoracle/prove.hpp>

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "backends/program/child.hpp"
#include "files/files.hpp"
#include "spelling/statement.hpp"

namespace bitoracle {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_file_bytes = std::size_t{16} << 20;
constexpr std::chrono::seconds compiler_time{120};

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name = fs::temp_directory_path() / "bitoracle-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw_write_error(name, std::strerror(errno));
    path_ = name;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  std::string add(std::string_view name, std::string_view text) const {
    const fs::path path = path_ / name;
    const OwnedFile file(std::fopen(path.c_str(), "w"), std::fclose);
    if (!file || !write_text(file.get(), text) || std::fflush(file.get()) != 0)
      throw_write_error(path, std::strerror(errno));
    return path;
  }

 private:
  fs::path path_;
};

struct ToolRun {
  std::optional<int> status;  // none if it ran out of time
  std::string output;
  std::string errors;
};

ToolRun run_tool(const std::vector<std::string>& command, std::chrono::milliseconds time) {
  ToolRun run;
  const ProgramOptions options{.on_error_output = [&](std::string_view bytes) {
    if (run.errors.size() < most_file_bytes) run.errors += bytes;
  }};
  Child child(command, "", options, true);
  child.allow(time);
  std::vector<char> chunk(std::size_t{1} << 16);
  while (const std::size_t count = child.read(chunk)) {
    run.output.append(chunk.data(), count);
    if (run.output.size() > most_file_bytes)
      throw InputError(printable(command[0]) + " writes more than the limit of 16 MiB");
  }
  run.status = child.status();
  return run;
}

std::string read_whole_file(const std::string& path) {
  const OwnedFile file(std::fopen(path.c_str(), "rb"), std::fclose);
  std::string text;
  std::vector<char> chunk(std::size_t{1} << 16);
  while (file && text.size() <= most_file_bytes && std::feof(file.get()) == 0 &&
         std::ferror(file.get()) == 0)
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
  const std::string cause =
      !file || std::ferror(file.get()) != 0 ? std::string("cannot read: ") + std::strerror(errno)
      : text.find('\0') != std::string::npos
          ? "this is UTF-16 or binary data; save the file as UTF-8"
      : text.size() > most_file_bytes ? "it is larger than the limit of 16 MiB"
                                      : "";
  if (!cause.empty()) throw InputError(printable(path) + ": " + cause);
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

// The first error, of all that a compiler says.
std::string complaint_of(std::string_view errors) {
  const std::size_t at = std::min(errors.find("error"), errors.find("fatal"));
  if (at != std::string_view::npos) errors.remove_prefix(errors.rfind('\n', at) + 1);
  errors = errors.substr(0, errors.find('\n'));
  if (const std::size_t ours = errors.find(entry_symbol); ours != std::string_view::npos)
    errors.remove_prefix(std::min(errors.find("error", ours), errors.size()));
  return printable(errors.substr(0, 400));
}

// The sanitizer's checks spell out the language's rules, which the plain IR partly drops.
std::vector<std::string> clang_command(bool is_c) {
  return {
      "clang",
      is_c ? "-xc" : "-xc++",
      is_c ? "-fgnu89-inline" : "-std=gnu++20",
      "-w",
      "-S",
      "-emit-llvm",
      "-g",
      "-fno-discard-value-names",
      "-fno-color-diagnostics",
      "-fsanitize=shift,signed-integer-overflow,integer-divide-by-zero,builtin,array-bounds,return",
      "-fsanitize-minimal-runtime",
      "-fno-sanitize-recover=all",
      "-fsanitize-trap=shift-base"};
}

Compiled compile(const std::string& path, const std::string& function,
                 const std::vector<std::string>& flags) {
  const fs::path extension = fs::path(path).extension();
  std::string source = read_whole_file(path);
  if (extension == ".ptx") return {Compiled::Language::ptx, std::move(source)};
  // The name goes into source code, so it must stay a name.
  const auto is_allowed = [](char c) {
    return (spelling::is_name_part(c) && c != '%' && c != '.') ||
           std::string_view(":<>, ").find(c) != std::string_view::npos;
  };
  if (function.empty() || !std::ranges::all_of(function, is_allowed))
    throw InputError(fmt::format("expected a function's name after '{}:', found {}",
                                 printable(path), quote(function)));

  // Taking its address makes the compiler emit a function that is static, inline or a template.
  const bool is_cuda = extension == ".cu" || extension == ".cuh";
  const TemporaryFolder folder;
  std::vector<std::string> command =
      is_cuda
          ? std::vector<std::string>{"nvcc", "-std=c++20", "-w", "-ptx", "-rdc=true", "-lineinfo"}
          : clang_command(extension == ".c" || extension == ".h");
  command.insert(command.end(), flags.begin(), flags.end());
  const std::string whole_path = fs::absolute(path);
  if (whole_path.find_first_of("\"\n\r") != std::string::npos)
    throw InputError(printable(path) +
                     ": a compiler cannot include a path with a quotation mark or a line end");
  const std::string entry =
      fmt::format("#include \"{}\"\n{} {} = &{};\n", whole_path,
                  is_cuda ? "__device__ auto*" : "__auto_type", entry_symbol, function);
  const std::string output = folder.add("output", "");
  if (!is_cuda) command.emplace_back("-O0");
  command.insert(
      command.end(),
      {folder.add(fmt::format("{}{}", entry_symbol, is_cuda ? ".cu" : ""), entry), "-o", output});
  const ToolRun run = run_tool(command, compiler_time);
  if (!run.status)
    throw InputError(fmt::format("{} did not finish in {} s", command[0], compiler_time.count()));
  if (*run.status != 0)
    throw InputError(fmt::format("{} cannot compile {}:{}: {}", command[0], printable(path),
                                 function, complaint_of(run.errors)));
  if (!is_cuda) return {Compiled::Language::llvm_ir, read_whole_file(output)};
  return {Compiled::Language::ptx, read_whole_file(output), std::move(source)};
}

}  // namespace

Compiler system_compiler(std::vector<std::string> flags) {
  const auto run = [flags](const std::string& path, const std::string& function) {
    return compile(path, function, flags);
  };
  return {run, std::move(flags)};
}

Solver system_solver(std::vector<std::string> command) {
  if (command.empty()) throw InputError("the solver's command is empty");
  return
      [command = std::move(command)](const std::string& query,
                                     std::chrono::milliseconds time) -> std::optional<std::string> {
        ToolRun run;
        try {
          const TemporaryFolder folder;
          std::vector<std::string> words = command;
          words.push_back(folder.add("query.smt2", query));
          run = run_tool(words, time);
        } catch (const InputError& error) {
          throw BackendError(fmt::format(
              "this needs a solver, such as Z3 (Debian: z3; PyPI: z3-solver): {}", error.what()));
        }
        if (!run.status) return std::nullopt;
        if (!WIFEXITED(*run.status) || run.output.empty())
          throw BackendError(fmt::format("the solver {} failed: {}", printable(command[0]),
                                         quote(trim(run.errors))));
        return run.output;
      };
}

}  // namespace bitoracle
