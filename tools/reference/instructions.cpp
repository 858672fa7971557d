#include <bitoracle/describe.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "reference.hpp"

namespace bitoracle::reference {
namespace {

using Group = std::vector<const Form*>;

// A family's special registers share a section.
std::string_view heading_of(const Form& form) {
  return form.operands.empty() ? form.section : form.mnemonic();
}

std::string escaped(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    if (std::string_view("_<|*").find(c) != std::string_view::npos) plain += '\\';
    plain += c;
  }
  return plain;
}

// Each note once, with the forms that it holds for unless that is all of them.
std::string notes_of(const Group& group) {
  std::vector<std::pair<std::string, Group>> notes;
  const auto add = [&](const std::string& text, const Form* form) {
    const auto found =
        std::ranges::find_if(notes, [&](const auto& note) { return note.first == text; });
    (found == notes.end() ? notes.emplace_back(text, Group()) : *found).second.push_back(form);
  };
  for (const Form* form : group) {
    if (!form->remark.empty()) add(escaped(form->remark), form);
    for (const Rule& rule : form->rules)
      add(fmt::format("**{}** ({}): {}", rule.name, name_of(rule.kind), escaped(text_of(rule))),
          form);
  }
  std::string text;
  for (const auto& [note, forms] : notes) {
    text += "- " + note;
    for (std::size_t i = 0; forms.size() < group.size() && i < forms.size(); ++i) {
      text += fmt::format("{}`{}`{}", i == 0 ? " (" : ", ", forms[i]->name,
                          i + 1 == forms.size() ? ")" : "");
    }
    text += "\n";
  }
  return text.empty() ? text : "\n" + text;
}

std::string section_of(const Group& group) {
  const Form& first = *group.front();
  std::string text = fmt::format(
      "\n### {}\n\n{}. Needs {}.\n\n| Form | Does | Operands | Result |\n| --- | --- | --- | --- "
      "|\n",
      escaped(heading_of(first)), escaped(source_of(first)), escaped(needs_of(*group.back())));
  for (const Form* form : group) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", syntax_of(*form), escaped(form->summary),
                        operands_of(*form), result_of(*form));
  }
  // The first form is the narrowest, and so has the most.
  const std::string names = encodings_text(find_instruction(first.name));
  const std::string encodings = names.empty() || first.family->word_code != nullptr
                                    ? ""
                                    : fmt::format("\nEncodings of `{}`: {}.\n", first.name, names);
  return text + encodings + notes_of(group);
}

std::string profiles_section() {
  std::string text =
      "\n## Profiles\n\nA profile leaves the forms of other families as `portable` has them.\n\n"
      "| Profile | Family | A bit is defined when | Behaviours | Also with immediates and memory "
      "|\n| --- | --- | --- | --- | --- |\n";
  for (const ProfileInfo& info : profiles) {
    text += fmt::format("| `{}` | {} | {} | {} | {} |\n", info.name,
                        info.family.empty() ? "all" : info.family, info.meaning, info.behaviours,
                        info.in_all_encodings ? "yes" : "no");
  }
  return text;
}

}  // namespace

std::string instructions_page() {
  std::vector<Group> groups;
  for (const Instruction& instruction : instructions()) {
    const Form& form = instruction.form();
    if (groups.empty() || heading_of(*groups.back().front()) != heading_of(form))
      groups.emplace_back();
    groups.back().push_back(&form);
  }
  std::string page = fmt::format(
      "<!-- {} -->\n# Instructions\n\nAll {} forms. `bitoracle info FORM` prints the same, with "
      "the form's [evidence](evidence.md).\n",
      notice, instructions().size());
  page += profiles_section();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Family* family = groups[i].front()->family;
    if (i == 0 || family->name != groups[i - 1].front()->family->name)
      page += fmt::format("\n## Family `{}`\n{}", family->name,
                          family->remark.empty() ? "" : fmt::format("\n{}\n", family->remark));
    page += section_of(groups[i]);
  }
  return page;
}

}  // namespace bitoracle::reference
