// Which types may be used for which bytes. A variable keeps the type that it is declared with.
#pragma once

#include "program/llvm/text.hpp"
#include "program/memory.hpp"

namespace bitoracle::program {

class Aliasing {
 public:
  explicit Aliasing(Machine& machine) : machine_(machine) {}

  void declare(const Value& address, std::string name, IrType type);

  // Spoils the result unless what is there has that type, which is empty if it may alias any.
  void require_type(const Memory& memory, const Value& address, std::string_view type,
                    unsigned bytes);

 private:
  struct Use {
    Term offset;
    Term reach;
  };
  struct Variable {
    std::string name;
    IrType type;
    // By the type's size and name, where the IR alone cannot tell what was declared.
    std::map<std::pair<unsigned, std::string_view>, std::vector<Use>> uses{};
  };

  Term clashes_with_uses(Variable& variable, const Term& offset, std::string_view type,
                         unsigned bytes);

  Machine& machine_;
  std::map<unsigned, Variable> variables_;
};

}  // namespace bitoracle::program
