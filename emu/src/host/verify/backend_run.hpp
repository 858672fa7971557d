// All the passes of one back end.
#pragma once

#include <bitoracle/detail/recording.hpp>

#include "verify/printer.hpp"
#include "verify/score.hpp"

namespace bitoracle {

// What the back ends of one run share.
struct VerifyRun {
  const VerifyOptions& options;
  const VerifyHooks& hooks;
  VerifyPrinter printer;
  Score score{hooks};
  std::optional<Recording> recording{};
  bool opened_a_device = false;
  bool ran_literals = false;
  bool ran_parameters = false;
};

// A failure costs only the pass that it happens in. Each finished pass is kept at once.
// Only ptxas has a target.
void run_backend(VerifyRun& run, std::string_view name, const Instructions& forms,
                 const std::string& target = {});

void skip_backend(VerifyRun& run, std::string_view name, const Instructions& forms,
                  const std::string& reason);

}  // namespace bitoracle
