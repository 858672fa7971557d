#include "programs/tool.hpp"

#include <bitoracle/program.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "backends/program/child.hpp"
#include "files/files.hpp"

namespace bitoracle {
namespace {

constexpr std::chrono::seconds compiler_time{120};

// The first error, of all that a compiler says.
std::string complaint_of(std::string_view errors) {
  const std::size_t at = std::min(errors.find("error"), errors.find("fatal"));
  if (at != std::string_view::npos) errors.remove_prefix(errors.rfind('\n', at) + 1);
  errors = errors.substr(0, errors.find('\n'));
  if (const std::size_t ours = errors.find(entry_symbol); ours != std::string_view::npos)
    errors.remove_prefix(std::min(errors.find("error", ours), errors.size()));
  return printable(errors.substr(0, 400));
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "bitoracle-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw_write_error(name, std::strerror(errno));
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::add(std::string_view name, std::string_view text) const {
  const std::filesystem::path path = path_ / name;
  const OwnedFile file(std::fopen(path.c_str(), "w"), std::fclose);
  if (!file || !write_text(file.get(), text) || std::fflush(file.get()) != 0)
    throw_write_error(path, std::strerror(errno));
  return path;
}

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

ToolRun output_of_compiler(const std::vector<std::string>& command, std::string_view failure) {
  ToolRun run = run_tool(command, compiler_time);
  if (!run.status)
    throw InputError(fmt::format("{} did not finish in {} s", command[0], compiler_time.count()));
  if (*run.status != 0)
    throw InputError(fmt::format("{} {}: {}", command[0], failure, complaint_of(run.errors)));
  return run;
}

std::string read_bytes(const std::string& path) {
  const OwnedFile file(std::fopen(path.c_str(), "rb"), std::fclose);
  std::string bytes;
  std::vector<char> chunk(std::size_t{1} << 16);
  while (file && bytes.size() <= most_file_bytes && std::feof(file.get()) == 0 &&
         std::ferror(file.get()) == 0)
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0)
    throw InputError(fmt::format("{}: cannot read: {}", printable(path), std::strerror(errno)));
  if (bytes.size() > most_file_bytes)
    throw InputError(printable(path) + ": it is larger than the limit of 16 MiB");
  return bytes;
}

}  // namespace bitoracle
