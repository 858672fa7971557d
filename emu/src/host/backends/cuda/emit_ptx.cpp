#include <bitoracle/backend.hpp>

#include <fmt/core.h>

#include <set>

#include "backends/backends.hpp"
#include "backends/cuda/ptx_module.hpp"
#include "files/files.hpp"

namespace bitoracle {

std::vector<std::filesystem::path> emit_ptx(const Form& form, const CaseSet& cases,
                                            Controls controls,
                                            const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw InputError(fmt::format("{}: cannot create: {}", folder.string(), error.message()));

  const std::string_view stem = form.name.substr(form.name.starts_with('%') ? 1 : 0);
  const std::string_view kind = has_literal_controls(controls)     ? "-literals"
                                : controls == Controls::parameters ? "-parameters"
                                : controls == Controls::uniform    ? "-uniform"
                                                                   : "";
  std::vector<std::filesystem::path> paths;
  std::set<std::string> written;
  const auto emit = [&](const CaseBatch& batch) {
    for (const std::string& text : plan_ptx(form, batch, controls, preferred_sm).modules) {
      if (!written.insert(text).second) continue;
      const std::string number = paths.empty() ? "" : fmt::format("-{}", paths.size() + 1);
      paths.push_back(folder / fmt::format("{}{}{}.ptx", stem, kind, number));
      replace_file(paths.back(), [&](std::FILE* file) { return write_text(file, text); });
    }
  };
  // Without literals, every batch uses the same module.
  has_literal_controls(controls) || has_literals(form, controls) ? for_each_batch(form, cases, emit)
                                                                 : emit(CaseBatch(form));
  return paths;
}

}  // namespace bitoracle
