// Which of a GPU kernel's passes a run has for a form, and how large they are.
#pragma once

#include <bitoracle/verify.hpp>

namespace bitoracle {

std::uint64_t sample_count(const VerifyOptions& options);

// For any way but from memory.
bool wants_pass(const VerifyOptions& options, const Form& form, Controls controls);
std::unique_ptr<CaseSet> cases_of_pass(const VerifyOptions& options, const Form& form,
                                       Controls controls);

}  // namespace bitoracle
