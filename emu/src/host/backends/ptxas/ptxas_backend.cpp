// The CUDA back end's modules, compiled by ptxas and run on a model of the card.
#include <bitoracle/ptx/family.hpp>

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <set>

#include "backends/backends.hpp"
#include "backends/cuda/ptx_module.hpp"
#include "backends/device_batch.hpp"
#include "backends/ptxas/launches.hpp"
#include "backends/ptxas/lowering.hpp"
#include "programs/nvidia_tools.hpp"

namespace bitoracle {
namespace {

class PtxasBackend final : public Backend {
 public:
  explicit PtxasBackend(const BackendOptions& options)
      : target_(options.target), controls_(options.controls), version_(ptxas_version()) {
    require_nvdisasm();
    if (!ptxas_knows(target_))
      throw InputError(fmt::format("ptxas {} does not know {}", version_, target_));
    if (has_literal_controls(controls_)) return;
    std::vector<std::string> modules;
    for (const Form* form : options.forms) modules.push_back(whole_module_of(*form));
    try {
      const std::vector<sass::Kernel> kernels = compile(modules);
      for (std::size_t at = 0; at < modules.size(); ++at) ready_[modules[at]] = kernels[at];
    } catch (const BackendError&) {
      // One by one, a module that fails costs only its own form.
    }
  }

  std::string identity() const override {
    return fmt::format("code compiled by ptxas {}, on a model of the card; not hardware", version_);
  }

  std::optional<std::string> why_unsupported(const Form& form) const override {
    return form.needs.ptx == 0 ? std::optional("not a PTX form") : std::nullopt;
  }

  void run(const Form& form, const CaseBatch& batch, Observed& observed) override {
    const PtxPlan plan = plan_ptx(form, batch, controls_, preferred_sm);
    const std::vector<sass::Kernel> kernels = compile(plan.modules);
    const std::size_t rows = batch.rows();
    const std::size_t outputs = (form.operands.size() + 1) * rows;
    std::vector<std::uint64_t> cells(outputs + 2 * rows, ones(64) / 0xff * poison_byte);
    for (std::size_t slot = 0; slot < form.operands.size(); ++slot)
      std::ranges::copy(batch.column(slot), &cells[slot * rows]);
    std::ranges::copy(plan.variant_of_row, &cells[outputs - rows]);
    try {
      launch_all(plan, kernels, cells, outputs, rows);
    } catch (const InputError& error) {
      throw IllegalInstruction(error.what());
    }
    observed.value.assign(&cells[outputs], &cells[outputs] + rows);
    observed.flags.assign(&cells[outputs + rows], &cells[outputs + rows] + rows);
  }

  std::optional<Program> lowering(const Form& form) override {
    if (form.across_warp) return std::nullopt;
    return lowering_of(form, compile({whole_module_of(form)}).at(0), controls_);
  }

 private:
  std::string whole_module_of(const Form& form) const {
    return plan_ptx(form, cases_of_every_literal(form), controls_, preferred_sm).modules.at(0);
  }

  // Shrinking a case asks for the same small modules again and again.
  std::vector<sass::Kernel> compile(const std::vector<std::string>& modules) {
    constexpr std::size_t most_bytes_kept = 1 << 14;
    std::unique_lock lock(mutex_);
    if (modules.size() == 1 && ready_.contains(modules[0])) return {ready_.at(modules[0])};
    lock.unlock();
    try {
      auto kernels =
          compile_kernels(modules, ptx_entry, target_, controls_ != Controls::literals_unoptimised);
      lock.lock();
      if (modules.size() == 1 && modules[0].size() <= most_bytes_kept)
        ready_[modules[0]] = kernels[0];
      return kernels;
    } catch (const InputError& error) {
      throw BackendError(error.what());
    }
  }

  // A module leaves the rows of other variants alone, so only the warps that have its own are run.
  void launch_all(const PtxPlan& plan, std::span<const sass::Kernel> kernels,
                  std::span<std::uint64_t> cells, std::size_t outputs, std::size_t rows) const {
    sass::PlainMemory memory(simulated_address, cells);
    const std::uint64_t output_address = simulated_address + outputs * cell_bytes;
    if (has_parameters(controls_)) {
      for (std::size_t row = 0; row < rows; ++row) {
        std::vector<program::Bits> own;
        for (std::size_t at = row; at < outputs; at += rows) own.emplace_back(cells[at]);
        launch_warp(kernels[plan.module_of_row(row)],
                    {parameters_of_row(output_address + row * cell_bytes, own), 1, memory}, 0, 1);
      }
      return;
    }
    const sass::Launch launch{parameters_of_batch(simulated_address, output_address, rows),
                              threads_per_block, memory};
    for (std::size_t first = 0; first < rows; first += ptx::warp_size) {
      std::set<std::size_t> modules;
      for (std::size_t row = first; row < std::min<std::size_t>(first + ptx::warp_size, rows);
           ++row)
        modules.insert(plan.module_of_row(row));
      for (const std::size_t module : modules)
        launch_warp(kernels[module], launch, first, ptx::warp_size);
    }
  }

  std::string target_;
  Controls controls_;
  std::string version_;
  std::mutex mutex_;
  std::map<std::string, sass::Kernel> ready_;
};

}  // namespace

std::unique_ptr<Backend> open_ptxas_backend(const BackendOptions& options) {
  try {
    return std::make_unique<PtxasBackend>(options);
  } catch (const InputError& error) {
    throw BackendUnavailable(error.what());
  }
}

}  // namespace bitoracle
