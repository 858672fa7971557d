#include "backends/backends.hpp"

#if defined(__x86_64__)

#include <cpuid.h>
#include <fmt/core.h>

#include "backends/x86/signal_trap.hpp"
#include "backends/x86/stubs.hpp"
#include "backends/x86/whole_runner.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

struct Cpuid {
  // All zero for a leaf that the CPU lacks.
  explicit Cpuid(unsigned leaf) { __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx); }
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
};

std::string text_of(std::initializer_list<unsigned> words) {
  std::string text(reinterpret_cast<const char*>(words.begin()), words.size() * sizeof(unsigned));
  return text.substr(0, text.find('\0'));
}

std::string describe_cpu() {
  const Cpuid vendor(0);
  std::string brand;
  for (unsigned leaf = 0x80000002; leaf <= 0x80000004; ++leaf) {
    const Cpuid part(leaf);
    brand += text_of({part.eax, part.ebx, part.ecx, part.edx});
  }
  const Cpuid version(1);
  const unsigned base_family = (version.eax >> 8) & 0xf;
  const unsigned family = base_family + (base_family == 0xf ? (version.eax >> 20) & 0xff : 0);
  const unsigned model =
      ((version.eax >> 4) & 0xf) | (base_family >= 6 ? (version.eax >> 12) & 0xf0 : 0);
  // A hypervisor may report another model than the one that runs.
  const bool virtual_machine = (version.ecx >> 31) != 0;
  return fmt::format("{} ({} family {} model {} stepping {}{})", trim(brand),
                     text_of({vendor.ebx, vendor.edx, vendor.ecx}), family, model,
                     version.eax & 0xf, virtual_machine ? ", as a hypervisor reports it" : "");
}

bool cpu_has(std::string_view feature) {
  if (feature == "POPCNT") return (Cpuid(1).ecx & bit_POPCNT) != 0;
  if (feature == "MOVBE") return (Cpuid(1).ecx & bit_MOVBE) != 0;
  if (feature == "LZCNT") return (Cpuid(0x80000001).ecx & bit_LZCNT) != 0;
  if (feature == "BMI1") return (Cpuid(7).ebx & bit_BMI) != 0;
  if (feature == "BMI2") return (Cpuid(7).ebx & bit_BMI2) != 0;
  return feature.empty();
}

class X86Backend final : public Backend {
 public:
  explicit X86Backend(const BackendOptions& options) : run_aliases_(options.run_aliases) {
    if ((Cpuid(0x80000001).ecx & bit_LAHF_LM) == 0) {
      throw BackendUnavailable("this CPU lacks lahf and sahf, which carry the flags");
    }
  }

  std::string identity() const override { return describe_cpu(); }

  std::optional<std::string> why_unsupported(const Form& form) const override {
    if (find_stub(form.name) == nullptr) return "not an x86 instruction";
    const bool has_alias = !form.runs_as.empty();
    if (cpu_has(form.needs.cpu_feature) || (has_alias && run_aliases_)) return std::nullopt;
    return fmt::format("this CPU lacks {}", form.needs.cpu_feature);
  }

  // Small enough for all columns to stay in a core's own cache, and worth the signal trap's system
  // calls.
  std::size_t best_batch_rows() const override { return 8192; }

  void run(const Form& form, const CaseBatch& batch, Observed& observed) override {
    const Stub stub = find_stub(form.name);
    if (stub == nullptr) throw BackendError(fmt::format("{} is not an x86 instruction", form.name));
    observed.value.resize(batch.rows());
    observed.flags.resize(batch.rows());
    // A register that holds no operand gets the first, since the stub loads them all.
    const std::uint64_t* first = batch.column(0).data();
    StubColumns columns{{first, first, first},           first,
                        batch.column(flags_slot).data(), observed.value.data(),
                        observed.flags.data(),           batch.rows()};
    const std::string_view fields = form.opcodes[0].fields;
    for (std::size_t field = 0; field < fields.size(); ++field) {
      const bool is_count = fields[field] == 'C' || fields[field] == 'I';
      (is_count ? columns.count : columns.fields.at(field)) =
          batch.column(form.slot_of_field(field)).data();
    }
    if (!SignalTrap<SIGILL>().run([&] { stub(columns); }))
      throw IllegalInstruction("illegal instruction (SIGILL)");
  }

  Emulator* whole_instructions() override { return whole_runner_.get(); }

 private:
  bool run_aliases_;
  std::unique_ptr<Emulator> whole_runner_ = open_whole_runner();
};

}  // namespace

std::unique_ptr<Backend> open_x86_backend(const BackendOptions& options) {
  return std::make_unique<X86Backend>(options);
}

}  // namespace bitoracle

#else

std::unique_ptr<bitoracle::Backend> bitoracle::open_x86_backend(const BackendOptions&) {
  throw BackendUnavailable("this machine is not x86-64");
}

#endif
