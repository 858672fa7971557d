#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "backends/backends.hpp"
#include "backends/cuda/driver.hpp"
#include "backends/cuda/ptx_module.hpp"
#include "backends/device_batch.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

constexpr std::size_t input_columns = max_operands + 1;
constexpr std::size_t output_columns = 2;
constexpr int oldest_driver = 11000;  // the first with cuDevicePrimaryCtxRelease_v2

// Through CUDA 11.8, which has PTX 7.8, the two minor versions go in step. No form needs more.
unsigned newest_ptx(int cuda_version) {
  return 70 + static_cast<unsigned>(std::min((cuda_version - oldest_driver) / 10, 8));
}

// The card's context, held for as long as this lives.
class Card {
 public:
  Card(const driver::Driver& api, unsigned index) : api_(api) {
    int count = 0;
    api.cuDeviceGetCount(&count);
    if (count == 0) throw BackendUnavailable("the NVIDIA driver finds no card");
    if (index >= static_cast<unsigned>(count)) {
      throw BackendUnavailable(
          fmt::format("there is no CUDA device {}: they are numbered 0 to {}", index, count - 1));
    }
    api.cuDeviceGet(&device_, static_cast<int>(index));
    api.cuDevicePrimaryCtxRetain(&context_, device_);
  }
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  ~Card() {
    // Clean-up goes unchecked: it also follows a failure, whose error is the one to report.
    api_.cuCtxSetCurrent.unchecked(context_);
    if (module_ != nullptr) api_.cuModuleUnload.unchecked(module_);
    if (memory_ != 0) api_.cuMemFree.unchecked(memory_);
    api_.cuDevicePrimaryCtxRelease.unchecked(device_);
  }

  std::string name() const {
    std::array<char, 256> text{};
    api_.cuDeviceGetName(text.data(), text.size() - 1, device_);
    return text.data();
  }

  unsigned sm() const {
    int major = 0;
    int minor = 0;
    api_.cuDeviceGetAttribute(&major, driver::capability_major, device_);
    api_.cuDeviceGetAttribute(&minor, driver::capability_minor, device_);
    return static_cast<unsigned>(10 * major + minor);
  }

  // Makes the card this thread's, and gives its one allocation.
  driver::DevicePointer enter() {
    api_.cuCtxSetCurrent(context_);
    if (memory_ != 0) return memory_;
    driver::DevicePointer allocated = 0;  // a call that fails may leave anything here
    api_.cuMemAlloc(&allocated, (input_columns + output_columns) * max_device_rows * cell_bytes);
    return memory_ = allocated;
  }

  // Batches of one form mostly share a module, so the last one stays loaded.
  driver::Function load(const std::string& ptx, bool optimise) {
    if (ptx == loaded_ptx_) return function_;
    loaded_ptx_.clear();
    if (module_ != nullptr) api_.cuModuleUnload(std::exchange(module_, nullptr));

    std::array<char, 4096> log{};
    std::array options{driver::error_log, driver::error_log_size, driver::optimisation_level};
    // The API passes integers in the pointers themselves; the last is level 0.
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    std::array<void*, 3> values{log.data(), reinterpret_cast<void*>(log.size() - 1), nullptr};
    // The driver caches compiled code. Other text keeps it from serving one level for the other.
    const std::string text = optimise ? ptx : ptx + "// not optimised\n";
    driver::Module compiled = nullptr;
    try {
      api_.cuModuleLoadDataEx(&compiled, text.c_str(), optimise ? 2 : 3, options.data(),
                              values.data());
    } catch (const BackendError& error) {
      throw BackendError(std::string(trim(fmt::format("{} {}", error.what(), log.data()))));
    }
    module_ = compiled;
    api_.cuModuleGetFunction(&function_, module_, ptx_entry);
    loaded_ptx_ = ptx;
    return function_;
  }

 private:
  const driver::Driver& api_;
  driver::Device device_ = 0;
  driver::Context context_ = nullptr;
  driver::DevicePointer memory_ = 0;
  driver::Module module_ = nullptr;
  driver::Function function_ = nullptr;
  std::string loaded_ptx_;
};

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const BackendOptions& options)
      : card_(api_, options.device), controls_(options.controls), sm_(card_.sm()) {
    api_.cuDriverGetVersion(&cuda_version_);
    if (cuda_version_ < oldest_driver)
      throw BackendUnavailable("the driver is older than CUDA 11.0");
    const std::string release = api_.release();
    identity_ = fmt::format(
        "{}, sm_{}, driver {}for CUDA {}.{} (its PTX compiler and the card together)", card_.name(),
        sm_, release.empty() ? "" : release + " ", cuda_version_ / 1000, cuda_version_ % 1000 / 10);
  }

  std::string identity() const override { return identity_; }

  std::optional<std::string> why_unsupported(const Form& form) const override {
    if (form.needs.ptx == 0) return "not a PTX form";
    if (form.needs.sm > sm_)
      return fmt::format("needs sm_{}, and the card is sm_{}", form.needs.sm, sm_);
    if (form.needs.ptx > newest_ptx(cuda_version_)) {
      return fmt::format("needs PTX {}.{}, which is newer than the driver", form.needs.ptx / 10,
                         form.needs.ptx % 10);
    }
    return std::nullopt;
  }

  void run(const Form& form, const CaseBatch& batch, Observed& observed) override {
    const PtxPlan plan = plan_ptx(form, batch, controls_, std::min(sm_, preferred_sm));
    for_each_device_part(batch, observed, [&](std::size_t first, std::size_t rows) {
      has_parameters(controls_) ? run_row_by_row(form, batch, plan, first, rows, observed)
                                : run_part(form, batch, plan, first, rows, observed);
    });
  }

 private:
  void run_part(const Form& form, const CaseBatch& batch, const PtxPlan& plan, std::size_t first,
                std::size_t rows, Observed& observed) {
    const std::size_t column_bytes = rows * cell_bytes;
    driver::DevicePointer inputs = card_.enter();
    driver::DevicePointer outputs = inputs + input_columns * max_device_rows * cell_bytes;
    for (std::size_t i = 0; i < form.operands.size(); ++i) {
      api_.cuMemcpyHtoD(inputs + i * column_bytes, &batch.column(i)[first], column_bytes);
    }
    if (!plan.variant_of_row.empty()) {
      api_.cuMemcpyHtoD(inputs + form.operands.size() * column_bytes, &plan.variant_of_row[first],
                        column_bytes);
    }
    api_.cuMemsetD8(outputs, poison_byte, output_columns * column_bytes);

    auto row_count = static_cast<unsigned>(rows);
    std::array<void*, 3> parameters{&inputs, &outputs, &row_count};
    const unsigned blocks = (row_count + threads_per_block - 1) / threads_per_block;
    for (const std::string& ptx : plan.modules) {
      const driver::Function kernel = card_.load(ptx, controls_ != Controls::literals_unoptimised);
      api_.cuLaunchKernel(kernel, blocks, 1, 1, threads_per_block, 1, 1, 0, nullptr,
                          parameters.data(), nullptr);
      api_.cuCtxSynchronize();
    }
    api_.cuMemcpyDtoH(&observed.value[first], outputs, column_bytes);
    if (form.has_predicate)
      api_.cuMemcpyDtoH(&observed.flags[first], outputs + column_bytes, column_bytes);
  }

  void run_row_by_row(const Form& form, const CaseBatch& batch, const PtxPlan& plan,
                      std::size_t first, std::size_t rows, Observed& observed) {
    const driver::DevicePointer outputs = card_.enter();
    api_.cuMemsetD8(outputs, poison_byte, rows * cell_bytes);
    std::array<std::uint64_t, 1 + input_columns> cells{};
    std::array<void*, 1 + input_columns> parameters{};
    std::ranges::transform(cells, parameters.begin(), [](std::uint64_t& cell) { return &cell; });
    for (std::size_t module = 0; module < plan.modules.size(); ++module) {
      const driver::Function kernel = card_.load(plan.modules[module], true);
      for (std::size_t row = first; row < first + rows; ++row) {
        if (plan.module_of_row(row) != module) continue;
        cells[0] = outputs + (row - first) * cell_bytes;
        std::ranges::copy(batch.row(row).operands, &cells[1]);
        if (!plan.variant_of_row.empty())
          cells.at(1 + form.operands.size()) = plan.variant_of_row[row];
        api_.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, parameters.data(), nullptr);
      }
      api_.cuCtxSynchronize();
    }
    api_.cuMemcpyDtoH(&observed.value[first], outputs, rows * cell_bytes);
  }

  driver::Driver api_;
  Card card_;
  Controls controls_;
  unsigned sm_;
  int cuda_version_ = 0;
  std::string identity_;
};

}  // namespace

std::unique_ptr<Backend> open_cuda_backend(const BackendOptions& options) {
  return std::make_unique<CudaBackend>(options);
}

}  // namespace bitoracle
