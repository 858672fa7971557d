// Which types may be used for which bytes. A variable keeps the type that it is declared with.
#pragma once

#include "program/llvm/text.hpp"
#include "program/memory.hpp"

namespace bitoracle::program {

class Aliasing {
 public:
  explicit Aliasing(Machine& machine) : machine_(machine) {}

  void declare(const Value& address, std::string name, IrType type);

  // These spoil the result unless what is there has that type. An empty one may alias any.
  void access(const Memory& memory, const Value& address, std::string_view type,
              std::uint64_t bytes, bool writes);
  void require_structure(const Memory& memory, const Value& address, std::string_view name);
  // From version 15 on, clang shows no cast to a union or to leading bit-fields, but only the use
  // of a member. No integer of another size may be there; with 0, none at all.
  void require_member(const Memory& memory, const Value& address, std::uint64_t element_bytes);

 private:
  struct Write {
    Term offset;
    Term stands;  // the condition that it was made, and that no other type has replaced it
  };
  struct Variable {
    std::string name;
    IrType type;
    // By size and type. The IR has long and long long alike, and only one member of a union.
    std::map<std::pair<std::uint64_t, std::string_view>, std::vector<Write>> writes{};
  };

  Term meets_other_types(Variable& variable, const Term& offset, std::string_view type,
                         std::uint64_t bytes, bool writes);
  void spoil_if(const Term& condition, const Variable& variable, const Term& offset,
                std::string_view type);

  Machine& machine_;
  std::map<unsigned, Variable> variables_;
};

}  // namespace bitoracle::program
