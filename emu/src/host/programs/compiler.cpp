// A function in a file, through clang, or through nvcc, ptxas and nvdisasm.
#include <bitoracle/faults.hpp>
#include <bitoracle/program.hpp>

#include <fmt/core.h>

#include "program/ptx/signature.hpp"
#include "program/source.hpp"
#include "programs/nvidia_tools.hpp"
#include "programs/tool.hpp"
#include "spelling/statement.hpp"

namespace bitoracle {
namespace {

namespace fs = std::filesystem;

std::string read_whole_file(const std::string& path) {
  std::string text = read_bytes(path);
  if (text.find('\0') != std::string::npos)
    throw InputError(printable(path) + ": this is UTF-16 or binary data; save the file as UTF-8");
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

// The sanitizer's checks spell out the language's rules, which the plain IR partly drops.
std::vector<std::string> clang_command(bool is_c) {
  return {
      "clang",
      is_c ? "-xc" : "-xc++",
      is_c ? "-fgnu89-inline" : "-std=gnu++20",
      "-Wno-everything",
      "-Wshift-count-overflow",
      "-Wshift-count-negative",
      "-Winteger-overflow",
      "-Werror=unsequenced",
      "-S",
      "-emit-llvm",
      "-g",
      "-fno-discard-value-names",
      "-fno-color-diagnostics",
      "-fsanitize=shift,signed-integer-overflow,integer-divide-by-zero,builtin,array-bounds,return",
      "-Xclang",
      "-fsanitize-address-use-after-scope",  // alone, it only marks where variables live
      "-fsanitize-minimal-runtime",
      "-fno-sanitize-recover=all",
      "-fsanitize-trap=shift-base"};
}

// For some CPUs, such as Arm's, clang defines a count of the zeros in 0, and does not check it.
std::string checks_for_zero() {
  std::string text = R"(#ifndef __x86_64__
void bitoracle_zero(void) __asm__("__ubsan_handle_invalid_builtin");
#ifdef __cplusplus
constexpr
#endif
__attribute__((nodebug)) static inline unsigned long long bitoracle_not_zero(unsigned long long __x) {
  return __x != 0 ? __x : (bitoracle_zero(), __x);
}
)";
  for (const std::string_view name : {"clz", "ctz", "clzl", "ctzl", "clzll", "ctzll"}) {
    text += fmt::format(
        "#define __builtin_{0}(...) __builtin_{0}(__builtin_constant_p((__VA_ARGS__)) && "
        "({1})(__VA_ARGS__) "
        "? ({1})(__VA_ARGS__) : bitoracle_not_zero(({1})(__VA_ARGS__)))\n",
        name, name.size() == 3 ? "unsigned" : "unsigned long long");
  }
  return text + "#endif\n";
}

// Taking its address makes the compiler emit a function that is static, inline or a template.
std::string wrapper_for_clang(std::string_view path, std::string_view function) {
  constexpr std::string_view without_a_double =
      "#define __builtin_expect_with_probability(x, y, p) __builtin_expect(x, y)\n";
  return fmt::format("{}{}#include \"{}\"\n__auto_type {} = &{};\n", without_a_double,
                     checks_for_zero(), path, entry_symbol, function);
}

std::string wrapper_for_nvcc(std::string_view path, std::string_view function) {
  return fmt::format(R"(#include "{0}"
#include <limits>
__device__ auto* {2} = &{1};
template <class T> constexpr unsigned char bitoracle_code(T (*)()) {{
  using Limits = std::numeric_limits<T>;
  return Limits::is_integer ? Limits::digits + (Limits::is_signed ? 129 : 0) : 0;
}}
template <class T> constexpr unsigned char bitoracle_code(T& (*)()) {{ return 0; }}
constexpr unsigned char bitoracle_code(void (*)()) {{ return 0; }}
template <class... T> struct bitoracle_codes {{
  unsigned char codes[sizeof...(T)] = {{bitoracle_code(static_cast<T (*)()>(nullptr))...}};
}};
template <class R, class... A> bitoracle_codes<R, A...> bitoracle_codes_of(R (*)(A...));
__device__ decltype(bitoracle_codes_of(&{1})) {3};
)",
                     path, function, entry_symbol, types_symbol);
}

// Where clang works out a constant, it warns of undefined behaviour, emits no check, and picks a
// value. Any code that it does emit for an operator has the operator's line and column.
void refuse_folded_faults(std::string_view warnings, std::string_view code) {
  for (std::string_view rest = warnings; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::string_view place = line.substr(0, line.find(": warning: "));
    if (line.find("[-Wshift-count-") == std::string_view::npos &&
        line.find("[-Winteger-overflow") == std::string_view::npos)
      continue;
    const std::string_view up_to_row = place.substr(0, place.rfind(':'));
    const std::string location =
        fmt::format("!DILocation(line: {}, column: {},", up_to_row.substr(up_to_row.rfind(':') + 1),
                    place.substr(place.rfind(':') + 1));
    if (code.find(location) == std::string_view::npos)
      throw InputError("a constant is undefined: " + printable(line.substr(0, 400)) +
                       "; if that part is never evaluated, add --cflag=-w");
  }
}

Compiled compile(const std::string& path, const std::string& function,
                 const std::vector<std::string>& flags) {
  const std::string extension = to_lower(fs::path(path).extension().string());
  if (extension == ".cubin") {
    if (!read_bytes(path).starts_with("\177ELF"))
      throw InputError(printable(path) + ": this is no cubin");
    return {Compiled::Language::sass, disassemble_cubin(path)};
  }
  std::string source = read_whole_file(path);
  if (extension == ".sass") return {Compiled::Language::sass, std::move(source)};
  if (extension == ".ptx") return {Compiled::Language::ptx, std::move(source)};
  // Both go into source code, where they must stay a name and a path.
  const auto is_allowed = [](char c) {
    return (spelling::is_name_part(c) && c != '%' && c != '.') ||
           std::string_view(":<>, ").find(c) != std::string_view::npos;
  };
  if (function.empty() || !std::ranges::all_of(function, is_allowed))
    throw InputError(fmt::format("expected a function's name after '{}:', found {}",
                                 printable(path), quote(function)));
  const std::string whole_path = fs::absolute(path);
  if (whole_path.find_first_of("\"\n\r") != std::string::npos)
    throw InputError(printable(path) +
                     ": a compiler cannot include a path with a quotation mark or a line end");

  const bool is_cuda = extension == ".cu" || extension == ".cuh";
  std::vector<std::string> command =
      is_cuda
          ? std::vector<std::string>{"nvcc", "-std=c++20", "-w", "-ptx", "-rdc=true", "-lineinfo"}
          : clang_command(extension == ".c" || extension == ".h");
  command.insert(command.end(), flags.begin(), flags.end());
  // Only for an optimiser does clang say which types may alias. None runs.
  if (!is_cuda)
    command.insert(command.end(),
                   {"-O1", "-Xclang", "-disable-llvm-passes", "-U__OPTIMIZE__", "-D__NO_INLINE__"});
  const TemporaryFolder folder;
  const std::string output = folder.add("output", "");
  const std::string wrapper =
      is_cuda
          ? folder.add(fmt::format("{}.cu", entry_symbol), wrapper_for_nvcc(whole_path, function))
          : folder.add(entry_symbol, wrapper_for_clang(whole_path, function));
  command.insert(command.end(), {wrapper, "-o", output});
  const ToolRun run =
      output_of_compiler(command, fmt::format("cannot compile {}:{}", printable(path), function));
  std::string code = read_whole_file(output);
  if (is_cuda) return {Compiled::Language::ptx, std::move(code), std::move(source)};
  refuse_folded_faults(run.errors, code);
  return {Compiled::Language::llvm_ir, std::move(code)};
}

// Taking its address keeps a function that is not visible, and keeps its calling convention.
Compiled compile_to_sass(const std::string& path, const std::string& function,
                         const std::string& target, std::vector<std::string> flags) {
  sm_of_target(target);
  const std::string extension = to_lower(fs::path(path).extension().string());
  if (extension != ".ptx" && extension != ".cu" && extension != ".cuh")
    throw InputError("only a function of a .ptx or .cu file is compiled for a target");
  flags.push_back("-arch=compute_" + target.substr(3));
  Compiled compiled = compile(path, function, flags);
  std::string ptx = compiled.code;
  if (extension == ".ptx") {
    const std::string code = program::without_comments(ptx);
    const program::PtxModule module = program::parse_ptx(code, printable(path));
    ptx += fmt::format("\n.visible .global .u64 {} = {};\n", entry_symbol,
                       program::find_ptx_function(module, function).name);
  }
  return {Compiled::Language::sass, sass_of_ptx(ptx, target, "--compile-only"),
          std::move(compiled.source), std::move(compiled.code)};
}

}  // namespace

Compiler system_compiler(std::vector<std::string> flags) {
  const auto run = [flags](const std::string& path, const std::string& function) {
    const std::size_t at = function.find('@');
    return at == std::string::npos ? compile(path, function, flags)
                                   : compile_to_sass(path, function.substr(0, at),
                                                     to_lower(function.substr(at + 1)), flags);
  };
  return {run, std::move(flags)};
}

}  // namespace bitoracle
