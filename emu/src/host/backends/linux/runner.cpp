#include "backends/linux/runner.hpp"

#include <bitoracle/describe.hpp>

#include <elf.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <unordered_map>

#include "programs/tool.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

template <class Item>
void append_bytes(std::string& image, const Item* items, std::size_t count = 1) {
  image.append(reinterpret_cast<const char*>(items), count * sizeof(Item));
}

// The largest page that either kind of CPU uses.
constexpr std::uint64_t largest_page = 0x10000;
constexpr std::uint64_t headers_address = 0x400000;
constexpr std::uint64_t code_address =
    headers_address + sizeof(Elf64_Ehdr) + 2 * sizeof(Elf64_Phdr);

std::string elf_image(std::uint16_t machine, std::span<const std::uint32_t> code,
                      std::span<const RunnerRow> rows) {
  const std::uint64_t code_end = code_address - headers_address + code.size_bytes();
  const std::uint64_t data_offset = (code_end / largest_page + 1) * largest_page;
  const std::uint64_t count = rows.size();
  const std::uint64_t data_size = sizeof(count) + rows.size_bytes();
  const Elf64_Ehdr header{{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                          ET_EXEC,
                          machine,
                          EV_CURRENT,
                          code_address,
                          sizeof(Elf64_Ehdr),
                          0,
                          0,
                          sizeof(Elf64_Ehdr),
                          sizeof(Elf64_Phdr),
                          2,
                          0,
                          0,
                          0};
  const std::array<Elf64_Phdr, 2> segments{
      {{PT_LOAD, PF_R | PF_X, 0, headers_address, headers_address, code_end, code_end,
        largest_page},
       {PT_LOAD, PF_R | PF_W, data_offset, runner_data_address, runner_data_address, data_size,
        data_size, largest_page}}};
  std::string image;
  image.reserve(data_offset + data_size);
  append_bytes(image, &header);
  append_bytes(image, &segments);
  append_bytes(image, code.data(), code.size());
  image.resize(data_offset);
  append_bytes(image, &count);
  append_bytes(image, rows.data(), rows.size());
  return image;
}

// Empty if there is no such line, as when this program itself is emulated.
std::string describe_own_cpu(const RunnerTarget& target) {
  std::string text;
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line) && !(line.empty() && !text.empty());) {
    const std::string_view key = trim(std::string_view(line).substr(0, line.find(':')));
    if (std::ranges::count(target.cpuinfo_keys, key) != 0)
      append(text, ", ",
             fmt::format("{} {}", key, trim(std::string_view(line).substr(line.find(':') + 1))));
  }
  return text;
}

class Runner final : public Backend {
 public:
  Runner(RunnerTarget target, const BackendOptions& options)
      : target_(std::move(target)), deadline_(options.deadline) {
    if (const std::string cpu = target_.is_this_machine ? describe_own_cpu(target_) : "";
        !cpu.empty()) {
      identity_ = fmt::format("{} ({})", target_.name, cpu);
      if (cpu.find(target_.sign_of_software) != std::string::npos)
        identity_ = fmt::format("{}: {}", software_witness, identity_);
      return;
    }
    if (!options.may_emulate)
      throw BackendUnavailable(fmt::format("this machine is not {}; `verify {}` runs QEMU",
                                           target_.name, target_.family));
    command_ = target_.emulator;
    try {
      const std::string version = run_tool({command_[0], "--version"}, deadline_).output;
      identity_ = fmt::format("{}: {}", software_witness, version.substr(0, version.find('\n')));
    } catch (const CannotStart&) {
      throw BackendUnavailable(
          fmt::format("this machine is not {}, and {} is not on PATH", target_.name, command_[0]));
    }
  }

  std::string identity() const override { return identity_; }

  std::optional<std::string> why_unsupported(const Form& form) const override {
    if (form.family->backend == target_.family) return std::nullopt;
    return fmt::format("not an instruction of {}", target_.name);
  }

  std::size_t best_batch_rows() const override { return std::size_t{1} << 18; }

  void run(const Form& form, const CaseBatch& batch, Observed& observed) override {
    if (const auto reason = why_unsupported(form)) throw BackendError(*reason);
    const ToolRun ran = start(image_for(form, batch));
    if (!ran.status) throw BackendHung(fmt::format("it did not end in {} s", deadline_.count()));
    if (WIFSIGNALED(*ran.status) && WTERMSIG(*ran.status) == SIGILL)
      throw IllegalInstruction("illegal instruction (SIGILL)");
    if (WIFEXITED(*ran.status) && WEXITSTATUS(*ran.status) == 1 && ran.errors.empty())
      throw BackendError("the instruction changed the flags or the stack pointer");
    if (*ran.status != 0 || ran.output.size() != batch.rows() * sizeof(std::uint64_t))
      throw BackendError("its program failed: " + quote(trim(ran.errors), 200));
    observed.value.resize(batch.rows());
    observed.flags.assign(batch.rows(), 0);
    std::copy(ran.output.begin(), ran.output.end(), reinterpret_cast<char*>(observed.value.data()));
  }

 private:
  // Each choice of literals is a word of its own, with a return after it.
  std::string image_for(const Form& form, const CaseBatch& batch) const {
    std::vector<std::uint32_t> code = target_.loop;
    std::unordered_map<std::uint32_t, std::uint64_t> addresses;
    std::vector<RunnerRow> rows(batch.rows());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const Inputs in = batch.row(row);
      WordFields fields = target_.registers;
      for (std::size_t slot = 0; slot < form.operands.size(); ++slot) {
        if (form.operands[slot].is_literal) fields[slot] = static_cast<unsigned>(in[slot]);
      }
      const std::uint32_t word = form.family->word_code->encode(form, fields);
      const auto [place, is_new] =
          addresses.try_emplace(word, code_address + code.size() * sizeof(word));
      if (is_new) code.insert(code.end(), {word, target_.return_word});
      rows[row] = {place->second, {in[0], in[1]}, in.dest};
    }
    return elf_image(target_.elf_machine, code, rows);
  }

  ToolRun start(const std::string& image) {
    // A file cannot be started while another thread's child has it open for writing.
    std::unique_lock alone(mutex_, std::defer_lock);
    if (command_.empty()) alone.lock();
    try {
      const TemporaryFolder folder;
      std::vector<std::string> command = command_;
      std::filesystem::permissions(command.emplace_back(folder.add("runner", image)),
                                   std::filesystem::perms::owner_all);
      return run_tool(command, deadline_);
    } catch (const InputError& error) {
      throw BackendError(error.what());
    }
  }

  RunnerTarget target_;
  std::chrono::seconds deadline_;
  std::vector<std::string> command_;
  std::string identity_;
  std::mutex mutex_;
};

}  // namespace

std::unique_ptr<Backend> open_runner(RunnerTarget target, const BackendOptions& options) {
  return std::make_unique<Runner>(std::move(target), options);
}

}  // namespace bitoracle
