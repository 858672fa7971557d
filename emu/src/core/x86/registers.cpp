#include "x86/registers.hpp"

#include <array>
#include <bit>
#include <string>
#include <unordered_map>

#include "text/text.hpp"

namespace bitoracle::x86 {

std::string_view Register::name() const {
  // At 8, 16, 32 and 64 bits.
  static const auto names = [] {
    std::array<std::array<std::string, 4>, 16> all;
    for (unsigned low = 0; low < 8; ++low) {
      const std::string word = std::array{"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"}.at(low);
      const std::string numbered = "r" + std::to_string(low + 8);
      all.at(low) = {(low < 4 ? word.substr(0, 1) : word) + "l", word, "e" + word, "r" + word};
      all.at(low + 8) = {numbered + "b", numbered + "w", numbered + "d", numbered};
    }
    return all;
  }();
  if (low_bit != 0) return std::array{"ah", "ch", "dh", "bh"}.at(index);
  return names.at(index).at(static_cast<unsigned>(std::countr_zero(width / 8)));
}

std::optional<Register> find_register(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string, Register> all;
    const auto add = [&](Register part) { all.emplace(part.name(), part); };
    for (unsigned index = 0; index < 16; ++index) {
      for (const unsigned width : {8U, 16U, 32U, 64U}) add({index, width});
      if (index < 4) add({index, 8, 8});
      if (index >= 8) all["r" + std::to_string(index) + "l"] = {index, 8};
    }
    return all;
  }();
  const auto found = by_name.find(to_lower(name));
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace bitoracle::x86
