// --baseline, --write-baseline and --junit, for each command that takes them.
#pragma once

#include <bitoracle/baseline.hpp>

#include <optional>
#include <span>
#include <string>

namespace bitoracle::cli {

// Throws InputError if the two are one file.
void require_apart(const std::string& written, const std::optional<std::string>& other);

struct ReportPaths {
  std::optional<std::string> baseline;
  std::optional<std::string> write_baseline;
  std::optional<std::string> junit;
};

class ReportFiles {
 public:
  // Throws InputError now for what could not be read or written later, or would replace one of the
  // run's `other_files`.
  ReportFiles(std::string_view command, ReportPaths paths,
              std::span<const std::string> other_files);

  const std::optional<Baseline>& baseline() const { return baseline_; }

  // A baseline is written only from a whole run.
  void write(std::span<const FormReport> reports, std::span<const std::string> why_incomplete,
             bool is_whole) const;

 private:
  std::string_view command_;
  ReportPaths paths_;
  std::optional<Baseline> baseline_;
  Baseline to_update_;
};

}  // namespace bitoracle::cli
