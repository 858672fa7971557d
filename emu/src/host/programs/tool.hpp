// Running a compiler or a solver to its end.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bitoracle {

inline constexpr std::size_t most_file_bytes = std::size_t{16} << 20;

// All of these throw InputError.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  // Gives the file's path.
  std::string add(std::string_view name, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

struct ToolRun {
  std::optional<int> status;  // none if it ran out of time
  std::string output;
  std::string errors;
};

ToolRun run_tool(const std::vector<std::string>& command, std::chrono::milliseconds time);

// The same for a tool that must succeed. `failure` comes between its name and its first error.
ToolRun output_of_compiler(const std::vector<std::string>& command, std::string_view failure);

std::string read_bytes(const std::string& path);

}  // namespace bitoracle
