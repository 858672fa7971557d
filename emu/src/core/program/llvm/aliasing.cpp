#include "program/llvm/aliasing.hpp"

#include <fmt/core.h>

#include "text/text.hpp"

namespace bitoracle::program {
namespace {

// The IR has only one of a union's members.
bool is_union(const IrType& type) {
  return type.text.starts_with("%union.") || type.text.starts_with("%\"union.");
}

bool has_union(const IrType& type) {
  return is_union(type) || std::ranges::any_of(type.members, has_union);
}

// The condition that a scalar of that size, or a union, lies at the offset.
Term has_scalar_at(const IrType& type, const Term& offset, unsigned bytes) {
  if (is_union(type)) return is_less(offset, type.size);
  if (type.members.empty()) return type.size == bytes ? is_equal(offset, 0) : 0;
  if (type.kind == IrType::Kind::array) {
    const std::uint64_t step = std::max<std::uint64_t>(type.members[0].size, 1);
    const Term within = std::has_single_bit(step)
                            ? offset & (step - 1)
                            : Term::combine(Op::remainder, offset & 0xffff, step);
    return is_less(offset, type.size) & has_scalar_at(type.members[0], within, bytes);
  }
  Term found = 0;
  for (std::size_t at = 0; at < type.members.size(); ++at)
    found = found | has_scalar_at(type.members[at], offset - type.offsets[at], bytes);
  return found;
}

}  // namespace

void Aliasing::declare(const Value& address, std::string name, IrType type) {
  variables_.insert({address.objects.at(0), {std::move(name), std::move(type)}});
}

// Types of one size, as long and long long are, look alike in a variable. So do those in a union.
Term Aliasing::clashes_with_uses(Variable& variable, const Term& offset, std::string_view type,
                                 unsigned bytes) {
  Term clashes = 0;
  for (const auto& [other, uses] : variable.uses) {
    const auto [size, name] = other;
    if (name == type || (size != bytes && !has_union(variable.type))) continue;
    machine_.count_steps(uses.size() / 16);
    for (const Use& use : uses)
      clashes =
          clashes | (use.reach & is_less(offset - use.offset + (bytes - 1), size + bytes - 1));
  }
  std::vector<Use>& own = variable.uses[{bytes, type}];
  if (!own.empty() && own.back().offset.is_same_as(offset)) {
    own.back().reach = own.back().reach | machine_.reach;
  } else {
    own.push_back({offset, machine_.reach});
  }
  return clashes;
}

void Aliasing::require_type(const Memory& memory, const Value& address, std::string_view type,
                            unsigned bytes) {
  if (type.empty()) return;
  memory.for_each_object(address, [&](unsigned object, const Term& offset) {
    const auto found = variables_.find(object);
    if (found == variables_.end()) return;
    Variable& variable = found->second;
    const Term is_wrong =
        is_less(offset, variable.type.size) & (~has_scalar_at(variable.type, offset, bytes) |
                                               clashes_with_uses(variable, offset, type, bytes));
    if (!is_wrong.is(0))
      machine_.spoil_if(
          Bits(is_wrong),
          fmt::format("an access to {} as {} breaks the rule on which types may alias; use memcpy",
                      quote(variable.name), quote(type)));
  });
}

}  // namespace bitoracle::program
