// Proving the code that a back end runs for a form equal to the form.
#pragma once

#include <bitoracle/cross_check.hpp>

namespace bitoracle {

// Nothing if the back end does not know its code. A difference is run as a case, and reported as
// any other. Throws IllegalInstruction, with the reason, if it is not decided.
std::optional<FormReport> prove_lowering(Backend& backend, const Instruction& instruction,
                                         const CrossCheckOptions& how, std::chrono::seconds time);

}  // namespace bitoracle
