// All the passes of one back end.
#pragma once

#include <bitoracle/recording.hpp>

#include "commands.hpp"
#include "verify/printer.hpp"
#include "verify/score.hpp"

namespace bitoracle::cli {

// What the back ends of one run share.
struct VerifyRun {
  const VerifyArguments& options;
  Profile profile;
  std::uint64_t seed;
  std::optional<std::uint64_t> count;
  VerifyPrinter printer;
  Score score{};
  std::optional<Recording> recording{};
  bool opened_a_device = false;
  bool ran_literals = false;
};

// A failure costs only the pass that it happens in. Each finished pass is kept at once.
void run_backend(VerifyRun& run, std::string_view name, const Forms& forms);

void skip_backend(VerifyRun& run, std::string_view name, const Forms& forms,
                  const std::string& reason);

}  // namespace bitoracle::cli
