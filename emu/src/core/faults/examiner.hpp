// Judging answered cases one by one, and grouping what is wrong into faults.
#pragma once

#include <bitoracle/vectors.hpp>

#include <map>

#include "faults/kinds.hpp"

namespace bitoracle {

struct Judgement {
  std::vector<Outcome> expected;
  Verdict verdict;
  Kinds kinds = 0;
  bool has_answer = false;
  bool lacks_value = false;  // defined bits of it, or of what should stay as it was
  bool lacks_flags = false;
};

// For a case without a gap. A whole instruction's line gets its claim here.
void judge_case(TestCase& answered, Profile profile, Judgement& into);

class Examiner {
 public:
  // A case of ours owes all its defined bits.
  struct Origin {
    bool is_ours = true;
    const CaseReader* file = nullptr;
  };

  explicit Examiner(const VectorCheckOptions& options) : options_(options) {}

  void add(TestCase& answered, Profile profile, Origin origin);
  void fall_short(std::string reason);
  std::uint64_t cases() const { return cases_; }

  // Calls `visit(fault, its kind)` on each mismatch so far.
  void for_each_mismatch(const std::function<void(Fault&, unsigned)>& visit);

  CheckSummary finish();

 private:
  struct Tally {
    FormReport report;
    std::map<unsigned, Fault> by_kind;
    std::uint64_t owed_flags = 0;  // cases of ours that lack some
  };

  void count(CheckTotals& totals, Gap gap, bool is_ours) const;
  void note(Tally& tally, unsigned kind, const TestCase& found, Profile profile);
  void add_gaps_in_answers(std::uint64_t owed_flags);

  const VectorCheckOptions& options_;
  Judgement judgement_;  // of the last case
  std::uint64_t fingerprint_ = 0;
  std::uint64_t cases_ = 0;
  std::vector<Tally> by_form_{instructions().size()};  // by row
  CheckSummary summary_;
};

}  // namespace bitoracle
