// What `verify` has to say of one pass, before it becomes text or JSON.
#pragma once

#include <bitoracle/cross_check.hpp>
#include <bitoracle/verify.hpp>

#include <algorithm>
#include <string>

namespace bitoracle {

// Worst last: a form's status is the worst of its passes.
enum class Status { passed, excused, skipped, interrupted, failed };

inline std::string_view name_of(Status status) {
  return std::array{"passed", "excused", "skipped", "interrupted", "failed"}.at(
      static_cast<unsigned>(status));
}

// One form, run one way on one back end.
struct Pass {
  FormReport found{};
  std::string_view identity{};
  std::uint64_t seed = 0;
  std::uint64_t cases_planned = 0;
  std::string left_out{};  // of the essential cases
  std::string_view backend{};
  Arrival arrival = Arrival::in_register;  // of its control operands

  const Form& form() const { return found.instruction->form(); }

  Status status() const {
    if (!found.why_skipped.empty()) return Status::skipped;
    if (found.has_new_mismatch()) return Status::failed;
    if (found.totals.cases < cases_planned) return Status::interrupted;
    return std::ranges::any_of(found.faults, &Fault::is_known) ? Status::excused : Status::passed;
  }
};

// The line that the compiler got wrong; empty where all operands were in registers.
std::string ptx_line_of(const Pass& pass, const Fault& finding);

std::string to_json(const Pass& pass);
std::string to_json(const VerifyTotals& totals);

}  // namespace bitoracle
