// Any text gives a program whose graph and evaluation agree, or one message.
#include <bitoracle/program.hpp>

#include <cstdlib>

#include "program/trace.hpp"
#include "prove/search.hpp"

namespace {

void run_both_ways(const bitoracle::Program& one) {
  using namespace bitoracle;
  const program::Trace trace = program::trace_of(one.source(), Profile::portable, {});
  proving::Point point;
  NamedValues values;
  for (const program::Input& input : trace.inputs) {
    const std::uint64_t value = 0x9e3779b97f4a7c15 & ones(input.width);
    point.push_back(value);
    if (input.is_renamed) return;
    if (!input.given && (input.is_read || input.has_effect)) values.emplace_back(input.name, value);
  }
  const std::vector<std::uint64_t> roots = proving::values_at(trace.formula, point);
  if (std::any_of(roots.begin() + 2, roots.end(), [](std::uint64_t stuck) { return stuck != 0; }))
    return;
  const Evaluation found = one.evaluate(values);
  format_evaluation(found);
  if (found.result.defined != roots[1] || found.result.value != roots[0]) std::abort();
}

}  // namespace

// A first line of ll, ptx or sass makes the rest a compiler's output.
void fuzz_programs(std::string_view text) {
  using namespace bitoracle;
  const bool is_ir = text.starts_with("ll\n");
  const bool is_sass = text.starts_with("sass\n");
  const bool is_file = is_ir || is_sass || text.starts_with("ptx\n");
  const auto compile = [&](const std::string&, const std::string&) {
    const std::string code(text.substr(text.find('\n') + 1));
    if (is_sass) return Compiled{Compiled::Language::sass, code};
    return Compiled{is_ir ? Compiled::Language::llvm_ir : Compiled::Language::ptx, code,
                    is_ir ? "" : "int f(int x) {"};
  };
  try {
    is_program(text);
    run_both_ways(Program(is_file ? "f.c:f" : text, {compile}));
  } catch (const InputError& error) {
    if (*error.what() == 0) std::abort();
  }
}
