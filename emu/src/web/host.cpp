// What the core asks of its host, in a browser.
#include "batch/kernels.hpp"
#include "views.hpp"

namespace bitoracle {

// The page runs graphs and no batches, so it does without the rows' kernels, which are large.
const BatchPath& portable_path() {
  using namespace BITORACLE_SIMD;
  static constexpr BatchPath path{"portable",
                                  nullptr,
                                  nullptr,
                                  nullptr,
                                  nullptr,
                                  run_graph<std::uint32_t>,
                                  run_graph<std::uint64_t>};
  return path;
}

Compiler system_compiler(std::vector<std::string> flags) {
  const auto refuse = [](const std::string&, const std::string&) -> Compiled {
    throw web::NeedsCommand("A function in a file needs a compiler.");
  };
  return {refuse, std::move(flags)};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): as it is declared
Solver system_solver(std::vector<std::string>) {
  return [](const std::string&, std::chrono::milliseconds) -> std::optional<std::string> {
    throw BackendError("a browser has no solver");
  };
}

}  // namespace bitoracle

// Only a function in a file has a mangled name, and the real one is a twentieth of the page.
extern "C" char* __cxa_demangle(const char*, char*, std::size_t*, int* status) {
  if (status != nullptr) *status = -2;
  return nullptr;
}
