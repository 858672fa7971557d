// What `check` and `verify` have to say, before it becomes text or JSON.
#pragma once

#include <bitoracle/compare.hpp>
#include <bitoracle/cross_check.hpp>

#include <string>

namespace bitoracle::cli {

struct CheckTotals {
  std::uint64_t cases = 0;
  std::uint64_t mismatches = 0;
  std::uint64_t not_judged = 0;  // answered cases that assert no defined bit
  std::uint64_t bits_compared = 0;
  std::uint64_t bits_undefined = 0;
  std::uint64_t unsupported = 0;
  std::uint64_t unanswered = 0;     // cases of ours that lack defined bits of their value
  std::uint64_t without_flags = 0;  // cases that lack defined flags, or a predicate
  std::string why_unsupported;      // the first reason given
};

struct CheckSummary {
  CheckTotals totals;
  std::uint64_t missing = 0;  // numbered cases that did not come back
  std::vector<std::string> why_incomplete;
};

struct CheckMismatch {
  std::string_view file;
  std::uint64_t line_number;
  const CaseLine& line;
  std::span<const Outcome> expected;
  Verdict verdict;
  Profile profile;
};

// Worst last: a form's status is the worst of its passes.
enum class Status { passed, skipped, interrupted, failed };

inline std::string_view name_of(Status status) {
  return std::array{"passed", "skipped", "interrupted", "failed"}.at(static_cast<unsigned>(status));
}

// One form, run one way on one back end.
struct Pass {
  const Form* form = nullptr;
  std::string_view identity{};
  std::string method{};
  Profile profile{};
  std::uint64_t seed = 0;
  CrossCheckReport report{};
  std::string why_skipped{};
  std::uint64_t cases_planned = 0;
  std::string left_out{};  // of the essential cases

  Status status() const {
    if (!why_skipped.empty()) return Status::skipped;
    if (!report.findings.empty()) return Status::failed;
    return report.cases < cases_planned ? Status::interrupted : Status::passed;
  }
};

struct VerifyTotals {
  unsigned passed = 0;
  unsigned failed = 0;
  unsigned skipped = 0;
  unsigned known_faults = 0;
  bool interrupted = false;
  std::vector<std::string> not_checked;     // families or forms
  std::vector<std::string> why_incomplete;  // empty if all that was asked for has run
};

}  // namespace bitoracle::cli
