#include "describe.hpp"

#include <bitoracle/x86/registers.hpp>

#include <fmt/core.h>

namespace bitoracle::cli {
namespace {

void append(std::string& list, std::string_view separator, std::string_view item) {
  if (!list.empty()) list += separator;
  list += item;
}

}  // namespace

std::string syntax_of(const Form& form) {
  std::string operands;
  for (const Operand& operand : form.operands) append(operands, ", ", operand.name);
  std::string syntax(form.name);
  if (!operands.empty()) append(syntax, " ", operands);
  if (form.takes_dest) append(syntax, " ", "[dest=N]");
  if (form.flags_in_mask() != 0) append(syntax, " ", "[flags=N]");
  return syntax;
}

std::string operands_of(const Form& form) {
  std::string text;
  for (const Operand& operand : form.operands) {
    append(text, ", ",
           fmt::format("{} ({}-bit {}{})", operand.name, operand.width, name_of(operand.role),
                       operand.must_be_literal ? ", a literal" : ""));
  }
  return text.empty() ? "none" : text;
}

std::string result_of(const Form& form) {
  if (form.family == Family::x86) return "the 64-bit destination register and six flags";
  return fmt::format("{} bits{}{}", form.result_width, form.has_predicate ? " and a predicate" : "",
                     form.across_warp ? " in each lane" : "");
}

std::string needs_of(const Form& form) {
  const Needs& needs = form.needs;
  if (needs.ptx != 0)
    return fmt::format("PTX {}.{}, sm_{}", needs.ptx / 10, needs.ptx % 10, needs.sm);
  if (needs.opencl_c != 0)
    return fmt::format("OpenCL C {}.{}", needs.opencl_c / 10, needs.opencl_c % 10);
  return needs.cpu_feature.empty() ? "x86-64" : fmt::format("x86-64 with {}", needs.cpu_feature);
}

std::string source_of(const Form& form) {
  return fmt::format("{}, \"{}\"", manual_of(form.family), form.section);
}

std::string flag_names(std::uint64_t mask) {
  std::string names;
  for (const auto& [name, bit] : x86::flag_bits) {
    if ((mask & bit) != 0) append(names, " ", name);
  }
  return names;
}

}  // namespace bitoracle::cli
