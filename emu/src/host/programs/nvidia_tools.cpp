#include "programs/nvidia_tools.hpp"

#include <bitoracle/faults.hpp>

#include <elf.h>
#include <fmt/core.h>

#include <charconv>
#include <cstring>

#include "programs/tool.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

constexpr std::size_t instruction_bytes = 16;
// Its listing must stay within what run_tool takes.
constexpr std::size_t most_bytes_at_once = std::size_t{1} << 20;

std::string output_of_nvidia_tool(const std::vector<std::string>& command) {
  const bool assembles = command[0] == "ptxas";
  try {
    return output_of_compiler(command, "cannot go on").output;
  } catch (const CannotStart& error) {
    throw InputError(
        fmt::format("{}; it comes with the CUDA toolkit, with conda-forge's {}, or with `pip "
                    "install {}`, after "
                    "which site-packages/nvidia/cu13/bin must be on PATH",
                    error.what(), assembles ? "cuda-nvcc-tools" : "cuda-nvdisasm",
                    assembles ? "nvidia-cuda-nvcc" : "nvidia-cuda-nvdisasm"));
  }
}

std::string assemble(const TemporaryFolder& folder, std::string_view ptx, const std::string& target,
                     const std::string& option) {
  std::string cubin = folder.add("module.cubin", "");
  output_of_nvidia_tool(
      {"ptxas", "-arch", target, option, folder.add("module.ptx", ptx), "-o", cubin});
  return cubin;
}

std::string_view part_of_cubin(std::string_view cubin, std::uint64_t offset, std::uint64_t size) {
  if (offset > cubin.size() || size > cubin.size() - offset)
    throw InputError("ptxas wrote a cubin that is cut short");
  return cubin.substr(offset, size);
}

template <class Header>
Header header_at(std::string_view cubin, std::uint64_t offset) {
  Header header{};
  std::memcpy(&header, part_of_cubin(cubin, offset, sizeof header).data(), sizeof header);
  return header;
}

std::string_view section_of(std::string_view cubin, const std::string& name) {
  const auto file = header_at<Elf64_Ehdr>(cubin, 0);
  const auto section = [&](std::uint64_t index) {
    return header_at<Elf64_Shdr>(cubin, file.e_shoff + index * file.e_shentsize);
  };
  for (unsigned index = 0; index < file.e_shnum; ++index) {
    const Elf64_Shdr one = section(index);
    const std::uint64_t named_at = section(file.e_shstrndx).sh_offset + one.sh_name;
    if (cubin.substr(std::min<std::uint64_t>(named_at, cubin.size())).starts_with(name + '\0'))
      return part_of_cubin(cubin, one.sh_offset, one.sh_size);
  }
  throw InputError("ptxas wrote a cubin without " + name);
}

}  // namespace

unsigned sm_of_target(std::string_view target) {
  std::string_view rest = target;
  unsigned sm = 0;
  if (remove_prefix(rest, "sm_"))
    rest = {std::from_chars(rest.begin(), rest.end(), sm).ptr, rest.end()};
  if (sm < 75 || sm > 121 || !(rest.empty() || rest == "a" || rest == "f"))
    throw InputError(
        fmt::format("expected a target from sm_75 to sm_121, found {}", quote(target)));
  return sm;
}

std::string ptxas_version() {
  const std::string text = output_of_nvidia_tool({"ptxas", "--version"});
  const std::size_t at = text.find(", V");
  if (at == std::string::npos) throw InputError("ptxas does not name its version");
  return printable(text.substr(at + 3, text.find('\n', at) - at - 3));
}

void require_nvdisasm() { output_of_nvidia_tool({"nvdisasm", "--version"}); }

bool ptxas_knows(const std::string& target) {
  return output_of_nvidia_tool({"ptxas", "--help"}).find("'" + target + "'") != std::string::npos;
}

std::string disassemble_cubin(const std::string& path) {
  return output_of_nvidia_tool({"nvdisasm", std::filesystem::absolute(path)});
}

std::string sass_of_ptx(std::string_view ptx, const std::string& target,
                        const std::string& option) {
  const TemporaryFolder folder;
  return disassemble_cubin(assemble(folder, ptx, target, option));
}

std::vector<sass::Kernel> compile_kernels(std::span<const std::string> modules,
                                          std::string_view entry, const std::string& target,
                                          bool optimise) {
  const TemporaryFolder folder;
  const unsigned sm = sm_of_target(target);
  std::vector<sass::Kernel> kernels;
  std::string words;
  for (const std::string& module : modules) {
    kernels.push_back({nullptr, words.size() / instruction_bytes, sm});
    const std::string cubin =
        read_bytes(assemble(folder, module, target, optimise ? "-O3" : "-O0"));
    words += section_of(cubin, fmt::format(".text.{}", entry));
    if (words.size() < most_bytes_at_once && kernels.size() < modules.size()) continue;
    const auto code = std::make_shared<const sass::Code>(sass::parse_listing(
        output_of_nvidia_tool({"nvdisasm", "--binary", fmt::format("SM{}", target.substr(3)),
                               folder.add("words", words)}),
        "its SASS"));
    if (code->steps.size() != std::exchange(words, {}).size() / instruction_bytes)
      throw InputError("nvdisasm does not list every instruction");
    for (sass::Kernel& kernel : kernels) kernel.code = kernel.code ? kernel.code : code;
  }
  return kernels;
}

}  // namespace bitoracle
