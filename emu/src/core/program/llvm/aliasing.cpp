#include "program/llvm/aliasing.hpp"

#include <fmt/core.h>

#include "text/text.hpp"

namespace bitoracle::program {
namespace {

// A union, or an array of bytes.
bool may_hold_any(const IrType& type) {
  return type.text.starts_with("%union.") || type.text.starts_with("%\"union.") ||
         (type.kind == IrType::Kind::array && type.members[0].size == 1);
}

// "s" for %struct.s, also where it is a base class that lends its padding.
std::string_view name_of_structure(std::string_view text) {
  text.remove_prefix(text.find('.') + 1);
  return text.substr(0, text.find_first_of(".\""));
}

// The condition that something of which `is_wanted` holds starts at the offset.
template <class IsWanted>
Term lies_at(const IrType& type, const Term& offset, IsWanted is_wanted) {
  if (may_hold_any(type)) return is_less(offset, type.size);
  Term found = is_wanted(type) ? is_equal(offset, 0) : 0;
  if (type.kind == IrType::Kind::array) {
    const std::uint64_t step = std::max<std::uint64_t>(type.members[0].size, 1);
    const Term within = std::has_single_bit(step)
                            ? offset & (step - 1)
                            : Term::combine(Op::remainder, offset & 0xffff, step);
    return is_less(offset, type.size) & lies_at(type.members[0], within, is_wanted);
  }
  for (std::size_t at = 0; at < type.members.size(); ++at)
    found = found | lies_at(type.members[at], offset - type.offsets[at], is_wanted);
  return found;
}

}  // namespace

void Aliasing::declare(const Value& address, std::string name, IrType type) {
  variables_.insert({address.objects.at(0), {std::move(name), std::move(type)}});
}

void Aliasing::spoil_if(const Term& condition, const Variable& variable, const Term& offset,
                        std::string_view type) {
  const Term is_wrong = condition & is_less(offset, variable.type.size);
  if (is_wrong.is(0)) return;
  machine_.spoil_if(
      Bits(is_wrong),
      fmt::format("an access to {} as {} breaks the rule on which types may alias; use memcpy",
                  quote(variable.name), quote(type)));
}

// A read meets what other types wrote, and a write replaces it.
Term Aliasing::meets_other_types(Variable& variable, const Term& offset, std::string_view type,
                                 std::uint64_t bytes, bool writes) {
  Term meets = 0;
  for (auto& [other, all] : variable.writes) {
    const auto [size, name] = other;
    if (name == type) continue;
    machine_.count_steps(all.size() / 64);
    for (Write& write : all) {
      const Term overlaps = is_less(offset - write.offset + (bytes - 1), size + bytes - 1);
      if (overlaps.is(0)) continue;
      if (writes) write.stands = write.stands & ~(overlaps & machine_.reach);
      if (!writes) meets = meets | (overlaps & write.stands);
    }
  }
  if (!writes || type.empty()) return meets;
  std::vector<Write>& own = variable.writes[{bytes, type}];
  const auto same =
      std::ranges::find_if(own, [&](const Write& one) { return one.offset.is_same_as(offset); });
  Write& write = same != own.end() ? *same : own.emplace_back(Write{offset, 0});
  write.stands = write.stands | machine_.reach;
  return meets;
}

void Aliasing::access(const Memory& memory, const Value& address, std::string_view type,
                      std::uint64_t bytes, bool writes) {
  if ((type.empty() && !writes) || bytes == 0) return;
  memory.for_each_object(address, [&](unsigned object, const Term& offset) {
    const auto found = variables_.find(object);
    if (found == variables_.end()) return;
    const Term meets = meets_other_types(found->second, offset, type, bytes, writes);
    const auto is_scalar = [&](const IrType& one) {
      return one.members.empty() && one.size == bytes;
    };
    if (!type.empty())
      spoil_if(meets | ~lies_at(found->second.type, offset, is_scalar), found->second, offset,
               type);
  });
}

void Aliasing::require_structure(const Memory& memory, const Value& address,
                                 std::string_view name) {
  const auto is_it = [&](const IrType& one) {
    return one.text.starts_with('%') && name_of_structure(one.text) == name_of_structure(name);
  };
  memory.for_each_object(address, [&](unsigned object, const Term& offset) {
    const auto found = variables_.find(object);
    if (found != variables_.end())
      spoil_if(~lies_at(found->second.type, offset, is_it), found->second, offset,
               name_of_structure(name));
  });
}

void Aliasing::require_member(const Memory& memory, const Value& address,
                              std::uint64_t element_bytes) {
  memory.for_each_object(address, [&](unsigned object, const Term& offset) {
    const auto found = variables_.find(object);
    if (found == variables_.end()) return;
    const IrType* held = &found->second.type;
    while (held->kind == IrType::Kind::array && !may_hold_any(*held)) held = &held->members[0];
    if (held->kind == IrType::Kind::integer && (held->width + 7) / 8 != element_bytes)
      spoil_if(ones(64), found->second, offset, "a member");
  });
}

}  // namespace bitoracle::program
