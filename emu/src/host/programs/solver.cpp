#include <bitoracle/faults.hpp>
#include <bitoracle/prove.hpp>

#include <fmt/core.h>
#include <sys/wait.h>

#include "programs/tool.hpp"
#include "text/text.hpp"

namespace bitoracle {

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
