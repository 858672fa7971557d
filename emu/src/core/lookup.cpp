// Finding forms and profiles by name.
#include "lookup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "program/c/calls.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

const Instruction* find_by_synonym(const std::string& name) {
  static const auto by_synonym = [] {
    std::unordered_map<std::string, const Instruction*> map;
    for (const Instruction& instruction : instructions()) {
      const Form& form = instruction.form();
      if (!form.synonym.empty())
        map.emplace(std::string(form.synonym).append(form.name.substr(form.mnemonic().size())),
                    &instruction);
    }
    return map;
  }();
  const auto found = by_synonym.find(name);
  return found == by_synonym.end() ? nullptr : found->second;
}

bool is_under(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) && name.substr(prefix.size()).starts_with('.');
}

// One form, or for an overloaded function one for each type.
Instructions find_by_function(std::string_view name) {
  static const auto by_function = [] {
    std::unordered_map<std::string_view, Instructions> map;
    for (const Instruction& one : instructions()) {
      if (!one.form().intrinsic.empty()) map[one.form().intrinsic].push_back(&one);
    }
    for (const Instruction& one : program::call_instructions()) {
      const Form& form = one.form();
      // OpenCL's clz is left out, since clz.u32 is a slip for PTX's clz.b32.
      if (form.mnemonic() == "clz") continue;
      map[form.name].push_back(&one);
      if (form.mnemonic() != form.name) map[form.mnemonic()].push_back(&one);
    }
    return map;
  }();
  const auto found = by_function.find(name);
  return found == by_function.end() ? Instructions() : found->second;
}

template <class Keep>
std::vector<std::string_view> names_where(Keep keep) {
  std::vector<std::string_view> names;
  for (const Instruction& instruction : instructions()) {
    if (keep(instruction.form().name)) names.push_back(instruction.form().name);
  }
  return names;
}

std::vector<std::string_view> suggestions_for(std::string_view typed) {
  constexpr std::size_t longest_near_name = 40;
  if (typed.size() < 2 || typed.size() > longest_near_name ||
      typed.find('(') != std::string_view::npos)
    return {};
  auto names = names_where([&](std::string_view name) { return is_under(name, typed); });
  if (!names.empty()) return names;
  // Without the family's prefix.
  for (const Instruction& instruction : instructions()) {
    const Form& form = instruction.form();
    if (form.family->word_code == nullptr && form.name.find('_') == std::string_view::npos)
      continue;
    const std::string meant = std::string(form.family->prefix).append(typed);
    if (form.name == meant || form.synonym == meant || is_under(form.name, meant))
      names.push_back(form.name);
  }
  if (!names.empty()) return names;
  for (const Instruction* overload : find_by_function(typed))
    names.push_back(overload->form().name);
  if (!names.empty()) return names;

  // With a known mnemonic the slip is in the type, however far off that is.
  const std::string_view mnemonic = typed.substr(0, typed.find('.'));
  names = names_where([&](std::string_view name) { return is_under(name, mnemonic); });
  std::size_t nearest = names.empty() ? 2 : longest_near_name;
  if (names.empty()) names = names_where([](std::string_view) { return true; });

  // Without a dot, only mnemonics are compared.
  const auto distance = [&](std::string_view name) {
    return edit_distance(typed, typed == mnemonic ? name.substr(0, name.find('.')) : name);
  };
  for (const std::string_view name : names) nearest = std::min(nearest, distance(name));
  std::erase_if(names, [&](std::string_view name) { return distance(name) > nearest; });
  return names;
}

[[noreturn]] void throw_unknown_form(std::string_view typed) {
  constexpr std::size_t most_suggestions = 12;
  const std::vector<std::string_view> near = suggestions_for(to_lower(typed));
  const std::string advice = near.empty() || near.size() > most_suggestions
                                 ? "`bitoracle list` shows them all"
                                 : fmt::format("did you mean {}?", list_choices(near));
  throw InputError(fmt::format("unknown form {}; {}", quote(typed), advice));
}

}  // namespace

const Instruction* find_exact(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Instruction*> map;
    for (const Instruction& instruction : instructions())
      map[instruction.form().name] = &instruction;
    return map;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

const Instruction* try_find_instruction(std::string_view name) {
  const Instruction* found = find_exact(name);
  if (found == nullptr) found = find_exact(to_lower(name));
  if (found == nullptr) found = find_by_synonym(to_lower(name));
  if (found != nullptr) return found;
  const Instructions called = find_by_function(name);
  return called.size() == 1 ? called[0] : nullptr;
}

const Instruction& find_instruction(std::string_view name) {
  const Instruction* found = try_find_instruction(name);
  if (found == nullptr) throw_unknown_form(name);
  return *found;
}

Profile find_profile(std::string_view name) {
  for (const ProfileInfo& info : profiles) {
    if (is_word(name, info.name)) return info.profile;
  }
  std::vector<std::string_view> names(profiles.size());
  std::ranges::transform(profiles, names.begin(), &ProfileInfo::name);
  throw InputError(fmt::format("unknown profile {}; choose {}", quote(name), list_choices(names)));
}

std::vector<const Instruction*> select_instructions(std::span<const std::string> names) {
  std::vector<bool> chosen(instructions().size(), names.empty());
  Instructions calls;
  for (const std::string& typed : names) {
    const std::string name = to_lower(typed);
    const Instruction* exact = find_exact(name);
    if (exact == nullptr) exact = find_by_synonym(name);
    bool known = false;
    for (const Instruction& instruction : instructions()) {
      const Form& form = instruction.form();
      const bool in_group = is_under(form.name, name) || form.family->name == name ||
                            (!name.empty() && form.synonym == name);
      if (exact != nullptr ? exact == &instruction : in_group)
        chosen[instruction.row()] = known = true;
    }
    if (known) continue;
    const Instructions called = find_by_function(name);
    if (called.empty()) throw_unknown_form(typed);
    for (const Instruction* one : called) {
      if (one->is_in_table()) {
        chosen[one->row()] = true;
      } else if (std::ranges::count(calls, one) == 0) {
        calls.push_back(one);
      }
    }
  }
  std::vector<const Instruction*> selected;
  for (const Instruction& instruction : instructions()) {
    if (chosen[instruction.row()]) selected.push_back(&instruction);
  }
  selected.insert(selected.end(), calls.begin(), calls.end());
  return selected;
}

}  // namespace bitoracle
