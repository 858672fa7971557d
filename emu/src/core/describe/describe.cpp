#include <bitoracle/describe.hpp>
#include <bitoracle/detail/encoding.hpp>

#include <fmt/core.h>

#include "describe/flag_names.hpp"
#include "text/page.hpp"
#include "text/text.hpp"

namespace bitoracle {

std::string syntax_of(const Form& form) {
  std::string operands;
  for (const Operand& operand : form.operands) append(operands, ", ", operand.name);
  std::string syntax(form.name);
  if (!operands.empty()) append(syntax, " ", operands);
  if (form.takes_dest) append(syntax, " ", "[dest=N]");
  if (form.has_flags()) append(syntax, " ", "[flags=N]");
  return syntax;
}

std::string operands_of(const Form& form) {
  std::string text;
  for (const Operand& operand : form.operands) {
    append(text, ", ",
           fmt::format("{} ({}-bit {}{})", operand.name, operand.width, name_of(operand.role),
                       !operand.is_literal   ? ""
                       : !operand.is_bounded ? ", a literal"
                       : operand.role == Role::length
                           ? ", a literal from 1 that keeps the field inside"
                           : fmt::format(", a literal below {}", form.width)));
  }
  return text.empty() ? "none" : text;
}

std::string result_of(const Form& form) {
  std::string text = form.family->register_width != 0
                         ? fmt::format("the {}-bit destination register", form.result_width)
                         : fmt::format("{} bits", form.result_width);
  if (form.has_predicate) text += " and a predicate";
  if (form.has_flags()) text += " and " + flag_names(form, form.flags_in_mask());
  return form.across_warp ? text + " in each lane" : text;
}

std::string encodings_text(const Instruction& instruction) {
  std::string text;
  for (const Encoding& encoding : encodings_of(instruction)) append(text, ", ", encoding.name);
  return text;
}

std::string needs_of(const Form& form) {
  const Needs& needs = form.needs;
  if (needs.ptx != 0)
    return fmt::format("PTX {}.{}, sm_{}", needs.ptx / 10, needs.ptx % 10, needs.sm);
  if (needs.opencl_c != 0)
    return fmt::format("OpenCL C {}.{}", needs.opencl_c / 10, needs.opencl_c % 10);
  return fmt::format("{}{}{}", form.family->base, needs.cpu_feature.empty() ? "" : " with ",
                     needs.cpu_feature);
}

std::string source_of(const Form& form) {
  return fmt::format("{}, \"{}\"", form.family->manual, form.section);
}

std::string flag_names(const Form& form, std::uint64_t mask) {
  if (form.has_predicate) return "the predicate";
  std::string names;
  for (const auto& [name, bit] : form.family->flags) {
    if ((mask & bit) != 0) append(names, " ", name);
  }
  return names;
}

std::vector<std::string_view> profiles_with(const Behaviour& behaviour) {
  std::vector<std::string_view> names;
  const Behaviours alone = behaviour.alone();
  for (const ProfileInfo& info : profiles) {
    if (Behaviours(info.profile).includes(alone)) names.push_back(info.name);
  }
  return names;
}

std::string text_of(const Rule& rule) {
  std::string text(rule.text);
  for (const Behaviour& behaviour : rule.behaviours) {
    text += fmt::format(" Under {}, {}.", list_choices(profiles_with(behaviour)), behaviour.clause);
  }
  return text;
}

std::string format_info(const Instruction& instruction) {
  const Form& form = instruction.form();
  Page page;
  const auto entry = [&](std::string_view label, std::string_view text) {
    page.folded(fmt::format("  {:<10}", label), text);
  };
  page.line(syntax_of(form));
  page.folded("  ", form.summary);
  page.line("");
  entry("operands", operands_of(form));
  entry("result", result_of(form));
  if (!form.opcodes.empty() && form.family->word_code == nullptr)
    entry("encodings", encodings_text(instruction));
  if (!form.intrinsic.empty()) entry(form.needs.ptx != 0 ? "CUDA" : "HIP", form.intrinsic);
  // On one line, to be copied.
  if (const std::string wrapper = asm_wrapper_of(form); !wrapper.empty())
    page.line("  asm       " + wrapper);
  entry("needs", needs_of(form));
  entry("manual", source_of(form));
  if (!form.remark.empty()) entry("note", form.remark);
  for (const Rule& rule : form.rules) {
    entry(rule.kind == RuleKind::compiler_fault ? "fault" : name_of(rule.kind),
          fmt::format("{}: {}", rule.name, text_of(rule)));
  }
  const std::vector<Evidence> evidence = evidence_for(instruction);
  for (const Evidence& item : evidence)
    entry("evidence", fmt::format("{}: {}", item.source->identity, item.extent));
  if (evidence.empty()) entry("evidence", "no recording");
  return page.text;
}

}  // namespace bitoracle
