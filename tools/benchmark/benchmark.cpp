// Each entry reports cases per second. report.py turns them into ratios.
#include <bitoracle/bitoracle.h>
#include <bitoracle/emu.hpp>

#include <benchmark/benchmark.h>
#include <unicorn/unicorn.h>

#include <cstring>

#include "slow/ptx.hpp"

using namespace bitoracle;

namespace {

// Too many for a branch predictor to learn, and for a core's own cache.
constexpr std::size_t case_count = std::size_t{1} << 18;
constexpr std::size_t cached_count = std::size_t{1} << 13;

using Column = std::vector<std::uint32_t>;

// The same varied cases in 64-bit columns, as a back end takes them, and in 32-bit ones.
struct Workload {
  explicit Workload(const char* name, std::size_t count = case_count)
      : instruction(find_instruction(name)),
        form(instruction.form()),
        wide(form),
        value(count),
        flags(count) {
    // Far enough into the set to be past the edges, which come in a pattern.
    sample_cases(form, 1, 8 * case_count)->fill(4 * case_count, count, wide);
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      for (const std::uint64_t cell : wide.column(slot))
        narrow[slot].push_back(static_cast<std::uint32_t>(cell));
    }
  }

  const Instruction& instruction;
  const Form& form;
  CaseBatch wide;
  InputsOf<Column> narrow;
  Column value;
  Column flags;
};

template <class Pass>
void repeat(benchmark::State& state, Pass pass, std::uint64_t cases = case_count) {
  while (state.KeepRunning()) {
    pass();
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(cases));
}

// Without flags, only the operands are read and only the value is written.
void batch(benchmark::State& state, const char* name, bool with_flags, std::size_t path,
           std::size_t count) {
  Workload work(name, count);
  InputColumns in;
  for (std::size_t slot = 0; slot < (with_flags ? slot_count : max_operands); ++slot) {
    if (!work.narrow[slot].empty()) in[slot] = work.narrow[slot];
  }
  const OutputColumns out{.value = work.value,
                          .flags = with_flags ? OutputColumn(work.flags) : OutputColumn()};
  repeat(
      state, [&] { evaluate_batch(work.instruction, in, out, {}, path); }, count);
}

void one_by_one(benchmark::State& state, const char* name) {
  Workload work(name);
  repeat(state, [&] {
    for (std::size_t i = 0; i < case_count; ++i) {
      const Inputs in{{work.narrow[0][i], work.narrow[1][i], work.narrow[2][i]}};
      work.value[i] = static_cast<std::uint32_t>(work.instruction.evaluate(in).value);
    }
  });
}

void one_by_one_in_c(benchmark::State& state, const char* name) {
  Workload work(name);
  const bitoracle_form* form = nullptr;
  bool ok = bitoracle_find_form(name, &form) == BITORACLE_OK;
  repeat(state, [&] {
    for (std::size_t i = 0; ok && i < case_count; ++i) {
      const bitoracle_inputs in{{work.narrow[0][i], work.narrow[1][i], work.narrow[2][i]}, 0, 0};
      bitoracle_outcome out;
      ok = bitoracle_eval(form, BITORACLE_PORTABLE, &in, &out) == BITORACLE_OK;
      work.value[i] = static_cast<std::uint32_t>(out.value);
    }
  });
  if (!ok) state.SkipWithError(bitoracle_last_error());
}

void native(benchmark::State& state, const char* name, std::size_t count) {
  const Workload work(name, count);
  const auto cpu = open_backend("x86");
  Observed observed;
  repeat(
      state, [&] { cpu->run(work.form, work.wide, observed); }, count);
}

// With a count of 1 and no end address, Unicorn keeps its translation between calls.
void unicorn(benchmark::State& state, const char* name, std::string_view code) {
  Workload work(name);
  uc_engine* engine = nullptr;
  bool ok = uc_open(UC_ARCH_X86, UC_MODE_64, &engine) == UC_ERR_OK &&
            uc_mem_map(engine, 0x1000, 0x1000, UC_PROT_ALL) == UC_ERR_OK;
  const std::string padded = std::string(code) + "\xeb\xfe";  // a jump ends the block
  ok = ok && uc_mem_write(engine, 0x1000, padded.data(), padded.size()) == UC_ERR_OK;
  std::array<int, 3> registers{UC_X86_REG_EAX, UC_X86_REG_EFLAGS, UC_X86_REG_EDX};
  repeat(state, [&] {
    for (std::size_t i = 0; ok && i < case_count; ++i) {
      std::array<std::uint64_t, 3> cells{work.narrow.dest[i], work.narrow.flags[i],
                                         work.narrow[0][i]};
      std::array<void*, 3> places{&cells[0], &cells[1], &cells[2]};
      uc_reg_write_batch(engine, registers.data(), places.data(), 3);
      ok = uc_emu_start(engine, 0x1000, 0, 0, 1) == UC_ERR_OK;
      uc_reg_read_batch(engine, registers.data(), places.data(), 2);
      work.value[i] = static_cast<std::uint32_t>(cells[0]);
      work.flags[i] = static_cast<std::uint32_t>(cells[1]);
    }
  });
  if (!ok) state.SkipWithError("Unicorn failed");
  if (engine != nullptr) uc_close(engine);
}

template <class Model>
void add_slow(const char* name, Model model) {
  benchmark::RegisterBenchmark((std::string("slow/") + name).c_str(), [=](benchmark::State& state) {
    Workload work(name);
    repeat(state, [&] {
      for (std::size_t i = 0; i < case_count; ++i) {
        slow::Case in{};
        for (std::size_t slot = 0; slot < work.form.operands.size(); ++slot)
          in.operands[slot] = work.narrow[slot][i];
        work.value[i] = static_cast<std::uint32_t>(model(in).value);
      }
    });
  });
}

// A copy reads and writes, so half of a batch's bytes make the same traffic.
void copy(benchmark::State& state, const char* name) {
  const std::size_t bytes =
      (find_instruction(name).form().operands.size() + 1) * 4 * case_count / 2;
  const std::vector<char> from(bytes, 1);
  std::vector<char> to(bytes);
  benchmark::DoNotOptimize(to.data());
  repeat(state, [&] { std::memcpy(to.data(), from.data(), bytes); });
}

// Sets and captures the flags, but stores nothing and compares nothing.
void bare_sweep(benchmark::State& state) {
  repeat(
      state,
      [] {
        for (std::uint64_t source = 0; source <= ones(32); ++source) {
          std::uint64_t ax = source & 0xd501;
          std::uint64_t dest = 0;
          asm volatile("add $0x7f, %%al; sahf; lzcnt %k2, %k1; lahf; seto %%al"
                       : "+&a"(ax), "+&r"(dest)
                       : "r"(source)
                       : "cc");
        }
      },
      ones(32) + 1);
}

void checked_sweep(benchmark::State& state) {
  const Instruction& lzcnt = find_instruction("lzcnt.32");
  repeat(
      state,
      [&] {
        if (cross_check(*open_backend("x86"), lzcnt, *sweep_cases(lzcnt.form(), 1)).mismatches != 0)
          state.SkipWithError("a mismatch");
      },
      ones(32) + 1);
}

}  // namespace

int main(int argc, char** argv) {
  const auto add = [](const std::string& group, const char* name, auto function,
                      auto... arguments) {
    benchmark::RegisterBenchmark((group + "/" + name).c_str(), function, name, arguments...);
  };
  for (const char* name : {"lzcnt.32", "bsr.32"}) {
    for (std::size_t path = 0; path < batch_paths().size(); ++path)
      add(std::string(batch_paths()[path]) + "/flags", name, batch, true, path, case_count);
    add("native", name, native, case_count);
    add("cached", name, batch, true, std::size_t{0}, cached_count);
    add("cached_native", name, native, cached_count);
  }
  add("unicorn", "lzcnt.32", unicorn, "\xf3\x0f\xbd\xc2");
  add("unicorn", "bsr.32", unicorn, "\x0f\xbd\xc2");
  for (const char* name : {"bfe.u32", "bfi.b32", "fns.b32", "clz.b32", "prmt.b32", "bswap.32"})
    add("batch", name, batch, false, std::size_t{0}, case_count);
  add("one", "bfe.u32", one_by_one);
  add("one_in_c", "bfe.u32", one_by_one_in_c);
  for (const char* name : {"bswap.32", "clz.b32", "bfe.u32", "bfi.b32"}) add("memcpy", name, copy);

  using slow::Case;
  static const slow::Chip portable;
  add_slow("bfe.u32", [](const Case& in) {
    return slow::ptx::bfe(in, portable, 32, slow::Signedness::is_unsigned);
  });
  add_slow("bfi.b32", [](const Case& in) { return slow::ptx::bfi(in, portable, 32); });
  add_slow("fns.b32", [](const Case& in) { return slow::ptx::fns(in, portable); });
  add_slow("clz.b32", [](const Case& in) { return slow::ptx::clz(in, 32); });
  add_slow("prmt.b32", [](const Case& in) { return slow::ptx::prmt(in); });
  benchmark::RegisterBenchmark("bare_sweep", bare_sweep)->Iterations(1)->Repetitions(1);
  benchmark::RegisterBenchmark("checked_sweep", checked_sweep)->Iterations(1)->Repetitions(1);

  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
