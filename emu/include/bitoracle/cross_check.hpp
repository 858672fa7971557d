// Where the model meets a back end.
#pragma once

#include <bitoracle/backend.hpp>
#include <bitoracle/case_line.hpp>
#include <bitoracle/faults.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bitoracle {

struct CrossCheckOptions {
  Profile profile = Profile::portable;
  bool try_all_choices = false;  // holds each of choices_for(form) against the same results
  Arrival arrival = Arrival::in_register;  // the known compiler faults of that kind are named
  unsigned jobs = 1;                       // changes the speed, never the report
  // While shrinking, drops the cases that must not run.
  std::function<void(CaseBatch&)> confine{};
  // Hears how many cases are done, on the calling thread. False stops the run early, and the report
  // then covers the first `cases` of the set.
  std::function<bool(std::uint64_t done)> keep_going{};
};

// How one choice of behaviours fared.
struct Trial {
  Behaviours chip;
  bool is_tested = false;             // some case could have told it from the empty choice
  std::optional<CaseLine> against{};  // the first case that contradicts it
};

struct CrossCheckReport {
  std::uint64_t cases = 0;
  std::uint64_t bits_compared = 0;
  std::uint64_t mismatches = 0;   // cases; known compiler faults are not among them
  std::vector<Fault> findings{};  // their examples are shrunk
  std::vector<Trial> trials{};
};

// Throws BackendError. If a mismatch came before that, it reports the cases that ran instead.
CrossCheckReport cross_check(Backend& backend, const Instruction& instruction, const CaseSet& cases,
                             const CrossCheckOptions& options = {});

// The same on one thread, for cases that are not known beforehand. `next` is false at their end.
CrossCheckReport cross_check(Backend& backend, const Instruction& instruction,
                             const std::function<bool(CaseBatch&)>& next,
                             const CrossCheckOptions& options);

FormReport report_of(const Instruction& instruction, std::string_view method,
                     const CrossCheckReport& report);

// The example as a case line, with what was expected, the rules that it breaks and the seed in a
// comment.
std::string format_finding(const Fault& finding, std::uint64_t seed);

// Runs a batch and gives each case as a line that claims what the back end gave.
std::vector<CaseLine> observe(Backend& backend, const Instruction& instruction,
                              const CaseBatch& batch);

}  // namespace bitoracle
