#include "programs/tool.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "backends/program/child.hpp"
#include "files/files.hpp"

namespace bitoracle {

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

}  // namespace bitoracle
