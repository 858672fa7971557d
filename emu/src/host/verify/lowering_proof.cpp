#include "verify/lowering_proof.hpp"

#include <bitoracle/prove.hpp>

#include <fmt/core.h>

namespace bitoracle {
namespace {

// A search in either direction is too much for one diagram, so each near offset has its own proof.
Proof prove_in_pieces(const Form& form, const Program& lowering, ProveOptions options) {
  const Operand* const offset = std::ranges::find(form.operands, Role::offset, &Operand::role);
  if (offset != form.operands.end()) {
    const auto farthest = static_cast<int>(form.width);
    for (int value = -farthest; value <= farthest; ++value) {
      const Program piece(fmt::format("{} {}={}", form.name, offset->name, value));
      if (Proof proof = prove(piece, lowering, options); !proof) return proof;
    }
    options.assumptions = {fmt::format("(int{0}_t){1} < -{2} || (int{0}_t){1} > {2}", offset->width,
                                       offset->name, farthest)};
  }
  return prove(Program(form.name), lowering, options);
}

CrossCheckReport run_counterexample(Backend& backend, const Instruction& instruction,
                                    const Counterexample& example, const CrossCheckOptions& how) {
  Inputs inputs;
  for (std::size_t slot = 0; slot < instruction.form().operands.size(); ++slot)
    inputs[slot] = example.inputs.at(slot).second;
  const auto next = [&](CaseBatch& batch) {
    if (batch.rows() > 0) return false;
    // Twice, since an undefined bit shows as 0 in one row and as 1 in the next.
    for (int row = 0; row < 2; ++row) batch.append({&inputs, 1});
    return true;
  };
  return cross_check(backend, instruction, next, how);
}

}  // namespace

std::optional<FormReport> prove_lowering(Backend& backend, const Instruction& instruction,
                                         const CrossCheckOptions& how, std::chrono::seconds time) {
  const std::optional<Program> lowering = backend.lowering(instruction.form());
  if (!lowering) return std::nullopt;
  Proof proof;
  try {
    proof =
        prove_in_pieces(instruction.form(), *lowering, {.profile = how.profile, .timeout = time});
  } catch (const InputError& error) {
    throw IllegalInstruction(error.what());
  }
  if (proof) return FormReport{.instruction = &instruction, .method = "proved", .is_proof = true};
  if (!proof.counterexample) throw IllegalInstruction(proof.reason);
  const CrossCheckReport report =
      run_counterexample(backend, instruction, *proof.counterexample, how);
  if (report.findings.empty())
    throw IllegalInstruction("a difference that the proof found is not there when the kernel runs");
  return report_of(instruction, "refuted", report);
}

}  // namespace bitoracle
