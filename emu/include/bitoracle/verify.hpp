// Cross-checking the model against this machine.
#pragma once

#include <bitoracle/backend.hpp>
#include <bitoracle/baseline.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bitoracle {

inline constexpr std::uint64_t default_verify_count = std::uint64_t{1} << 20;
// For the ptxas back end, which is slow, and proves most forms.
inline constexpr std::uint64_t default_ptxas_count = std::uint64_t{1} << 12;
inline constexpr std::array<std::string_view, 5> default_targets{"sm_75", "sm_86", "sm_90",
                                                                 "sm_100", "sm_120"};

// As the options of `bitoracle verify`.
struct VerifyOptions {
  std::vector<std::string> forms{};  // forms, mnemonics or families; none means all
  Profile profile = Profile::portable;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> count{};
  std::optional<std::string> backend{};
  std::optional<unsigned> device{};
  std::optional<unsigned> deadline{};  // seconds
  unsigned jobs = 1;
  unsigned shard = 1;
  unsigned shards = 1;
  bool exhaustive = false;
  bool literals = false;
  bool no_sample = false;
  std::optional<std::string> record{};
  bool json = false;
  std::optional<Baseline> baseline{};
  bool parameters = false;
  std::vector<std::string> targets{};  // for ptxas; none means the default ones
};

// How a run reaches whoever waits for it. All are called on the calling thread.
struct VerifyHooks {
  std::function<void(std::string_view lines)> report = [](auto) {};
  std::function<void(std::string_view message)> warn = [](auto) {};
  // A pass starts with `done` at 0, and ends with it at `total`.
  std::function<void(std::string_view pass, std::uint64_t done, std::uint64_t total)> progress =
      [](auto, auto, auto) {};
  std::function<bool()> is_interrupted = [] { return false; };
};

struct VerifyTotals {
  unsigned passed = 0;
  unsigned failed = 0;
  unsigned skipped = 0;
  unsigned excused = 0;  // forms with only faults that the baseline knows
  unsigned known_faults = 0;
  bool interrupted = false;
  std::vector<std::string> not_checked;     // families or forms
  std::vector<std::string> why_incomplete;  // empty if all that was asked for has run
  std::vector<FormReport> passes;
  bool is_whole = true;  // nothing failed or was interrupted part-way

  Conclusion conclusion() const { return conclude(failed > 0, !why_incomplete.empty()); }
};

// Both throw InputError.
VerifyTotals verify(const VerifyOptions& options, const VerifyHooks& hooks = {});
// Writes the PTX modules that such a run would load, and needs no GPU.
std::vector<std::filesystem::path> emit_modules(const VerifyOptions& options,
                                                const std::filesystem::path& folder);

}  // namespace bitoracle
