// Whatever really executes a form. A back end sees a Form, and never its semantics.
#pragma once

#include <bitoracle/cases.hpp>
#include <bitoracle/detail/errors.hpp>
#include <bitoracle/program.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitoracle {

// What a back end saw, one element for each row.
struct Observed {
  std::vector<std::uint64_t> value;
  std::vector<std::uint64_t> flags;  // bits that are no flags of the form mean nothing
  // Hardware shows every bit, but a user's function may give only some.
  std::uint64_t value_bits = ones(64);
  std::uint64_t flag_bits = ones(64);
};

class Emulator;

class Backend {
 public:
  virtual ~Backend() = default;
  virtual std::string identity() const = 0;
  // Nothing when the form can run here.
  virtual std::optional<std::string> why_unsupported(const Form& form) const = 0;
  virtual std::size_t best_batch_rows() const { return default_batch_rows; }
  // Safe to call from many threads. Throws BackendError.
  virtual void run(const Form& form, const CaseBatch& batch, Observed& observed) = 0;
  // Null unless it also runs machine code.
  virtual Emulator* whole_instructions() { return nullptr; }
  // The code that it runs for a form, as a program of the operands, if that is known.
  virtual std::optional<Program> lowering(const Form&) { return std::nullopt; }
};

// How a GPU kernel gets its control operands.
enum class Controls {
  from_memory,
  literals_unoptimised,
  literals_optimised,
  parameters,  // this and the next are not for forms across a warp
  uniform,     // parameters, and the data too is the same in all threads
};

struct BackendOptions {
  unsigned device = 0;
  Controls controls = Controls::from_memory;
  // Run a form even without its CPU feature, if another then runs in its place.
  bool run_aliases = false;
  // Where the CPU is of another kind, run a64 or rv64 under QEMU.
  bool may_emulate = true;
  // How long a driver may take to open, or to run one batch.
  std::chrono::seconds deadline{60};
  // For ptxas, which is quicker if it knows beforehand what forms will run.
  std::string target = "sm_90";
  std::vector<const Form*> forms{};
};

inline constexpr std::array<std::string_view, 6> backend_names{"x86",  "a64",    "rv64",
                                                               "cuda", "opencl", "ptxas"};

// Throws BackendUnavailable with the reason, or BackendError.
std::unique_ptr<Backend> open_backend(std::string_view name, const BackendOptions& options = {});

// After a hang, a thread is still inside a driver whose exit handlers may wait for it, so end the
// program with std::_Exit.
bool some_backend_hung();

}  // namespace bitoracle
