// What a check found, as values. Text, JSON, baselines and JUnit only show these.
#pragma once

#include <bitoracle/case_line.hpp>
#include <bitoracle/detail/compare.hpp>
#include <bitoracle/detail/machine.hpp>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace bitoracle {

struct CaseNumber {
  std::uint64_t id = 0;
  std::uint64_t of = 0;
};

// Why a case has no answer.
enum class Gap { none, unsupported, crash, hang, rubbish, silence, not_run };

// A question and what came back: in `machine->after` for a whole instruction, else in
// `line.claimed`.
struct TestCase {
  CaseLine line{};
  std::optional<MachineCase> machine{};
  CaseNumber number{};
  Gap gap = Gap::none;
  std::string remark{};  // mostly on the gap; it may hold any bytes
};

inline void withdraw_answer(TestCase& asked) {
  asked.line.claimed.clear();
  asked.remark.clear();
  if (asked.machine) forget(asked.machine->after);
}

// Against a baseline.
enum class Standing { is_new, known, has_spread };

// The cases of one form that go wrong in one way.
struct Fault {
  // "value", a flag, "other-register", "other-memory", a known compiler fault, or a gap's name. A
  // flag counts only where the value is right.
  std::string what{};
  std::uint64_t cases = 0;
  std::set<std::string> encodings{};  // "+same" marks one register in two places
  std::uint64_t errors = 0;           // a digest of those cases, and of their wrong bits
  TestCase example{};
  std::vector<Outcome> expected{};
  Verdict verdict{};
  std::vector<const Rule*> rules_broken{};
  const Rule* known_fault = nullptr;  // of a compiler
  Standing standing = Standing::is_new;

  bool is_mismatch() const { return example.gap == Gap::none; }
  bool is_known() const { return standing == Standing::known; }
};

struct CheckTotals {
  std::uint64_t cases = 0;
  std::uint64_t mismatches = 0;
  std::uint64_t not_judged = 0;  // answered cases that assert no defined bit
  std::uint64_t bits_compared = 0;
  std::uint64_t bits_undefined = 0;
  std::uint64_t unsupported = 0;
  std::uint64_t unanswered = 0;     // cases of ours that lack defined bits of their value
  std::uint64_t without_flags = 0;  // cases that lack defined flags, or a predicate
  std::uint64_t not_run = 0;        // those that a program broke down on, or was spared after that
};

// Runs of different kinds reach different faults, so a baseline keeps them apart.
enum class RunKind { operands, machine_code, verify };

// One pass over one form.
struct FormReport {
  const Instruction* instruction = nullptr;
  std::string method{};  // only where a form may have several passes
  Profile profile = Profile::portable;
  CheckTotals totals{};
  std::uint64_t sample = 0;  // a digest of the cases and the profile
  std::vector<Fault> faults{};
  RunKind run_kind = RunKind::operands;
  std::string why_skipped{};     // if none of it ran
  std::string why_incomplete{};  // if it lacks answers that no fault accounts for
  // A baseline's faults that did not show: on the very same cases, or on others.
  std::vector<std::string> mended{};
  std::vector<std::string> not_seen{};
  bool has_loose_baseline = false;  // a line of it counted other cases, or more than are left
  std::string target{};   // that ptxas compiled it for; it then ran on a model of the card
  bool is_proof = false;  // it holds for all inputs, and so counts none

  bool has_new_mismatch() const;
};

// "popcnt.32: ZF is wrong in 17 of 1400 cases"
std::string headline_of(const FormReport& report, const Fault& fault);

// The lines under that, with the example. They are valid UTF-8 with no control character.
std::string details_of(const FormReport& report, const Fault& fault);

// Any bytes as such text, on one line.
std::string printable(std::string_view bytes);

}  // namespace bitoracle
