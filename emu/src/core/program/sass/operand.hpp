// One operand of a SASS instruction.
#pragma once

#include <bitoracle/detail/constants.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace bitoracle::sass {

// Registers of all kinds are numbered in slots, the commonest lowest.
using Slot = unsigned;
inline constexpr Slot true_predicate = 0;  // PT and UPT
inline constexpr Slot zero_register = 1;   // RZ, URZ and SRZ
inline constexpr Slot stored_word = 2;     // no register: what a kernel gave to memory
constexpr Slot predicate_slot(unsigned number, bool is_uniform = false) {
  return (is_uniform ? 11 : 3) + number;
}
constexpr Slot register_slot(unsigned number, bool is_uniform = false) {
  return 20 + 2 * number + (is_uniform ? 1 : 0);
}
constexpr bool is_predicate(Slot slot) {
  return slot == true_predicate || (slot >= predicate_slot(0) && slot < register_slot(0));
}
constexpr bool is_uniform_register(Slot slot) { return slot >= register_slot(0) && slot % 2 == 1; }
// The register that is `words` further on, in a pair or a vector.
constexpr Slot further(Slot slot, unsigned words) {
  return slot == zero_register ? slot : slot + 2 * words;
}

std::optional<Slot> find_register(std::string_view name);
std::string name_of_register(Slot slot);

struct Argument {
  enum class Kind { other, reg, predicate, number, constant, address };

  Kind kind = Kind::other;
  std::string text{};  // as it was written, without its prefix
  char prefix = 0;     // '-', '~' or '!'
  Slot slot = zero_register;
  std::string suffix{};  // such as "B1"

  // A number; or for a constant or an address, what is added to its registers.
  std::uint64_t number = 0;
  unsigned bank = 0;
  struct Base {
    Slot slot;
    bool is_narrow;  // marked .U32
  };
  ShortList<Base, 2> bases{};
};

// What is not modelled is of the kind `other`. Throws InputError.
Argument parse_argument(std::string_view text);

}  // namespace bitoracle::sass
