#include "report_files.hpp"

#include <fmt/core.h>

#include "junit.hpp"
#include "output.hpp"

namespace bitoracle::cli {

void require_apart(const std::string& written, const std::optional<std::string>& other) {
  const auto real = [](const std::string& path) {
    std::error_code ignored;  // another word of a command need not be a path at all
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  if (other && real(written) == real(*other))
    throw InputError(
        fmt::format("{}: cannot write: this run uses the file for something else", written));
}

ReportFiles::ReportFiles(std::string_view command, ReportPaths paths,
                         std::span<const std::string> other_files)
    : command_(command), paths_(std::move(paths)) {
  for (const auto& written : {paths_.junit, paths_.write_baseline}) {
    if (!written) continue;
    require_writable(*written);
    for (const std::string& other : other_files) require_apart(*written, other);
  }
  if (paths_.junit) {
    require_apart(*paths_.junit, paths_.baseline);
    require_apart(*paths_.junit, paths_.write_baseline);
  }
  if (paths_.baseline) baseline_.emplace(CaseReader(*paths_.baseline));
  if (paths_.write_baseline) to_update_ = baseline_to_update(*paths_.write_baseline);
  // Or a run that is killed would leave an older run's passes to be shown.
  if (paths_.junit)
    write_file(*paths_.junit,
               junit_of(command_, {}, std::array<std::string, 1>{"the run did not finish"}));
}

void ReportFiles::write(std::span<const FormReport> reports,
                        std::span<const std::string> why_incomplete, bool is_whole) const {
  if (paths_.junit) write_file(*paths_.junit, junit_of(command_, reports, why_incomplete));
  if (!paths_.write_baseline) return;
  if (is_whole) write_file(*paths_.write_baseline, to_update_.updated_with(reports));
  print_error(
      is_whole ? "the baseline is in " + *paths_.write_baseline
               : *paths_.write_baseline +
                     " was not written, since the run lacks answers that no baseline can excuse");
}

}  // namespace bitoracle::cli
