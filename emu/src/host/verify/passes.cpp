#include "verify/passes.hpp"

#include <algorithm>

#include "backends/cuda/ptx_module.hpp"

namespace bitoracle {

std::uint64_t sample_count(const VerifyOptions& options) {
  return options.count.value_or(options.backend == "ptxas" ? default_ptxas_count
                                                           : default_verify_count);
}

bool wants_pass(const VerifyOptions& options, const Form& form, Controls controls) {
  if (form.needs.ptx == 0) return false;
  const bool has_controls = std::ranges::any_of(form.operands, &Operand::is_control);
  if (has_literal_controls(controls)) return options.literals && has_controls;
  if (form.across_warp || !(options.parameters || (options.literals && has_controls))) return false;
  // Without both kinds of operand, the two kernels would test the same.
  return controls == Controls::uniform ||
         (has_controls && !std::ranges::all_of(form.operands, &Operand::is_control));
}

std::unique_ptr<CaseSet> cases_of_pass(const VerifyOptions& options, const Form& form,
                                       Controls controls) {
  constexpr std::uint64_t most_launches = std::uint64_t{1} << 15;
  return has_literal_controls(controls)
             ? literal_cases(form, options.seed, options.count.value_or(default_verify_count))
             : sample_cases(form, options.seed, std::min(sample_count(options), most_launches));
}

}  // namespace bitoracle
