// A stand-in for libcuda.so.1 that compiles modules with ptxas, and runs them on the model of a
// card. It tests our kernels and our use of the driver, and is never evidence about a GPU.
//
// FAKE_CUDA_FAIL=CALL makes that call fail. FAKE_CUDA_SM and FAKE_CUDA_VERSION set what it reports.
// FAKE_CUDA_MODE is stub, no-card, zero-cards, wrong-last-row or writes-nothing.
// FAKE_CUDA_EDIT=OLD|NEW changes a module's text before it is compiled.
// FAKE_CUDA_HANG=CALL makes that call hang. Each of these names a form, and acts when it is
// launched: FAKE_CUDA_HANG_ON, FAKE_CUDA_FAIL_ON, and FAKE_CUDA_BREAK_ON, after which every call
// fails.
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "backends/cuda/driver_api.hpp"
#include "programs/nvidia_tools.hpp"
#include "programs/tool.hpp"

using namespace bitoracle::driver;

struct bitoracle::driver::OpaqueModule {
  std::string form;
  std::vector<unsigned> parameter_widths;
  sass::Kernel kernel;
};

namespace {

constexpr auto invalid_value = static_cast<Status>(1);
constexpr auto invalid_context = static_cast<Status>(201);
constexpr auto invalid_ptx = static_cast<Status>(218);
constexpr auto illegal_address = static_cast<Status>(700);
constexpr auto unknown_error = static_cast<Status>(999);
constexpr DevicePointer base_address = 0x10000000;

std::vector<std::uint64_t> memory;
std::size_t cells_in_use = 0;  // up to the end of the outputs, which are filled before a launch
thread_local bool has_context = false;
std::atomic<bool> is_broken = false;
std::atomic<bool> is_hung = false;

// Bounded, so that a test that fails still ends.
void hang() {
  is_hung = true;
  std::this_thread::sleep_for(std::chrono::minutes(5));
}

// As in a real driver, the exit handler waits for the call that hangs.
const int exit_handler = std::atexit([] {
  if (is_hung) hang();
});

std::string setting(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

bool in_mode(const char* mode) { return setting("FAKE_CUDA_MODE") == mode; }

Status outcome_of(const char* call) {
  if (setting("FAKE_CUDA_HANG") == call) hang();
  return is_broken || setting("FAKE_CUDA_FAIL") == call ? unknown_error : success;
}

Status outcome_in_context(const char* call) {
  return has_context ? outcome_of(call) : invalid_context;
}

// Null outside the allocation.
std::uint64_t* cells_at(DevicePointer address, std::size_t bytes) {
  const bool inside =
      address >= base_address && address - base_address + bytes <= 8 * memory.size();
  return inside ? memory.data() + (address - base_address) / 8 : nullptr;
}

std::vector<unsigned> numbers_after(const std::string& text, const std::string& lead) {
  std::vector<unsigned> numbers;
  for (auto at = text.find(lead); at != std::string::npos; at = text.find(lead, at + 1))
    numbers.push_back(static_cast<unsigned>(std::stoul(text.substr(at + lead.size(), 8))));
  return numbers;
}

unsigned card_sm() { return static_cast<unsigned>(std::stoul(setting("FAKE_CUDA_SM", "75"))); }

// As a real driver does, it keeps what it has compiled: nvdisasm is slow to start.
bitoracle::sass::Kernel compile(const std::string& ptx, bool optimise) {
  using namespace bitoracle;
  static const std::string version = ptxas_version();
  const unsigned sm = std::max(card_sm(), 75U);
  const std::string target = "sm_" + std::to_string(sm);
  const std::string level = optimise ? "-O3" : "-O0";
  const std::string kept = FAKE_CUDA_CACHE "/" +
                           std::to_string(std::hash<std::string>()(version + target + level + ptx));
  if (!std::filesystem::exists(kept)) {
    const std::string draft = kept + "." + std::to_string(::getpid());
    std::filesystem::create_directories(FAKE_CUDA_CACHE);
    std::ofstream(draft) << sass_of_ptx(ptx, target, level);
    std::filesystem::rename(draft, kept);
  }
  return {std::make_shared<const sass::Code>(sass::parse_listing(read_bytes(kept))), 0, sm};
}

std::string edited(std::string ptx) {
  const std::string edit = setting("FAKE_CUDA_EDIT");
  const std::size_t bar = edit.find('|');
  const std::size_t at = bar == std::string::npos ? bar : ptx.find(edit.substr(0, bar));
  return at == std::string::npos ? ptx : ptx.replace(at, bar, edit.substr(bar + 1));
}

// Blocks run from the last to the first, since a kernel must not count on any order.
void launch(const OpaqueModule& module, unsigned blocks, unsigned threads, void** parameters) {
  bitoracle::sass::PlainMemory global(base_address, {memory.data(), cells_in_use});
  bitoracle::sass::Launch launch{{}, threads, global};
  for (std::size_t at = 0; at < module.parameter_widths.size(); ++at) {
    for (unsigned word = 0; word < module.parameter_widths[at] / 32; ++word)
      launch.parameters.emplace_back(static_cast<const std::uint32_t*>(parameters[at])[word]);
  }
  for (std::uint64_t block = blocks; block-- > 0;) {
    for (unsigned first = 0; first < threads; first += 32)
      launch_warp(module.kernel, launch, block * threads + first, threads - first);
  }
}

}  // namespace

extern "C" {

Status cuInit(unsigned) {
  return in_mode("stub") ? stub_library : in_mode("no-card") ? no_device : outcome_of("cuInit");
}

Status cuGetErrorName(Status status, const char** name) {
  *name = status == unknown_error ? "CUDA_ERROR_UNKNOWN" : nullptr;
  return *name != nullptr ? success : invalid_value;
}

Status cuDriverGetVersion(int* version) {
  *version = std::stoi(setting("FAKE_CUDA_VERSION", "13000"));
  return outcome_of("cuDriverGetVersion");
}

Status cuDeviceGetCount(int* count) {
  *count = in_mode("zero-cards") ? 0 : 2;
  return outcome_of("cuDeviceGetCount");
}

Status cuDeviceGet(Device* device, int index) {
  *device = index;
  return outcome_of("cuDeviceGet");
}

Status cuDeviceGetName(char* name, int size, Device device) {
  std::strncpy(name, device == 0 ? "Fake card 0" : "Fake card 1", static_cast<std::size_t>(size));
  return outcome_of("cuDeviceGetName");
}

Status cuDeviceGetAttribute(int* value, DeviceAttribute attribute, Device) {
  const auto sm = static_cast<int>(card_sm());
  *value = attribute == capability_major ? sm / 10 : sm % 10;
  return outcome_of("cuDeviceGetAttribute");
}

Status cuDevicePrimaryCtxRetain(Context* context, Device) {
  *context = reinterpret_cast<Context>(&memory);
  return outcome_of("cuDevicePrimaryCtxRetain");
}

Status cuDevicePrimaryCtxRelease_v2(Device) { return success; }

Status cuCtxSetCurrent(Context context) {
  has_context = context != nullptr;
  return outcome_of("cuCtxSetCurrent");
}

Status cuCtxSynchronize() { return outcome_in_context("cuCtxSynchronize"); }

Status cuModuleLoadDataEx(Module* module, const void* image, unsigned count, JitOption* options,
                          void** values) {
  const std::string text = edited(static_cast<const char*>(image));
  const bool too_new = numbers_after(text, ".target sm_").at(0) > card_sm();
  Status status = too_new ? invalid_value : outcome_in_context("cuModuleLoadDataEx");
  const auto option = [&](JitOption wanted) {
    return static_cast<unsigned>(std::find(options, options + count, wanted) - options);
  };
  std::string log = "the compiler's log";
  try {
    const unsigned level = option(optimisation_level);
    if (status == success) {
      *module =
          new OpaqueModule{text.substr(3, text.find('\n') - 3), numbers_after(text, ".param .u"),
                           compile(text, level == count || values[level] != nullptr)};
    }
  } catch (const bitoracle::InputError& error) {
    status = invalid_ptx;
    log = error.what();
  }
  if (status != success && option(error_log) < count)
    std::strncpy(static_cast<char*>(values[option(error_log)]), log.c_str(), 400);
  return status;
}

Status cuModuleGetFunction(Function* function, Module module, const char*) {
  *function = reinterpret_cast<Function>(module);
  return outcome_in_context("cuModuleGetFunction");
}

Status cuModuleUnload(Module module) {
  delete module;
  return outcome_in_context("cuModuleUnload");
}

Status cuMemAlloc_v2(DevicePointer* address, std::size_t bytes) {
  if (bytes > std::size_t{64} << 20) return invalid_value;
  memory.resize(std::max(memory.size(), bytes / 8));
  *address = base_address;
  return outcome_in_context("cuMemAlloc");
}

Status cuMemFree_v2(DevicePointer) { return success; }

Status cuMemsetD8_v2(DevicePointer to, unsigned char byte, std::size_t bytes) {
  if (cells_at(to, bytes) == nullptr) return invalid_value;
  cells_in_use = (to - base_address + bytes) / 8;
  std::memset(cells_at(to, bytes), byte, bytes);
  return outcome_in_context("cuMemsetD8");
}

Status cuMemcpyHtoD_v2(DevicePointer to, const void* from, std::size_t bytes) {
  if (cells_at(to, bytes) == nullptr) return invalid_value;
  std::memcpy(cells_at(to, bytes), from, bytes);
  return outcome_in_context("cuMemcpyHtoD");
}

Status cuMemcpyDtoH_v2(void* to, DevicePointer from, std::size_t bytes) {
  if (cells_at(from, bytes) == nullptr) return invalid_value;
  std::memcpy(to, cells_at(from, bytes), bytes);
  return outcome_in_context("cuMemcpyDtoH");
}

Status cuLaunchKernel(Function function, unsigned blocks, unsigned, unsigned, unsigned threads,
                      unsigned, unsigned, unsigned, Stream, void** parameters, void**) {
  const OpaqueModule& module = *reinterpret_cast<Module>(function);
  if (setting("FAKE_CUDA_HANG_ON") == module.form) hang();
  if (setting("FAKE_CUDA_BREAK_ON") == module.form) is_broken = true;
  if (setting("FAKE_CUDA_FAIL_ON") == module.form) return unknown_error;
  try {
    if (!in_mode("writes-nothing")) launch(module, blocks, threads, parameters);
  } catch (const bitoracle::InputError&) {
    return illegal_address;
  }
  if (in_mode("wrong-last-row")) {
    const std::size_t rows = *static_cast<unsigned*>(parameters[2]);
    cells_at(*static_cast<DevicePointer*>(parameters[1]), 8 * rows)[rows - 1] ^= 1;
  }
  return outcome_in_context("cuLaunchKernel");
}

}  // extern "C"
