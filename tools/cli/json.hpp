// Every line that --json prints. Bit patterns are hex strings.
#pragma once

#include <bitoracle/spelling.hpp>

#include "reports.hpp"

namespace bitoracle::cli {

std::string form_json(const Form& form);
std::string eval_json(const SpelledLine& spelled, std::span<const Outcome> outcomes, Profile asked);

// `cuda` is empty where __byte_perm cannot do it.
std::string prmt_solution_json(std::uint64_t selector, std::span<const std::string> bytes,
                               std::string_view ptx, std::string_view cuda);
std::string lop3_solution_json(std::uint8_t table, std::string_view expression,
                               std::string_view ptx);

std::string mismatch_json(const CheckMismatch& mismatch);
std::string totals_json(const Form& form, const CheckTotals& totals);
std::string totals_json(const CheckSummary& summary);

std::string pass_json(const Pass& pass);
std::string profiles_json(std::string_view backend, std::string_view identity,
                          std::span<const Profile> matching);
std::string totals_json(const VerifyTotals& totals);

}  // namespace bitoracle::cli
