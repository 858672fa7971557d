// The initialised data that nvdisasm lists beside the code: constant banks and global tables.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bitoracle::sass {

inline constexpr std::string_view global_section = ".nv.global.init";
inline constexpr std::string_view constant_section = ".nv.constant";  // and then the bank
// No real pointer has these top bits, so they tell a table's address from one.
inline constexpr std::uint64_t global_address = 0xb170'0000'0000'0000;

class Data {
 public:
  // In the order of the listing. Both throw InputError.
  void read_directive(std::string_view text);
  void add_label(std::string_view name);
  void fill_in_addresses();

  // An operand with its symbol replaced by a number, if that is a known one: 32@lo(T), 32@hi(T),
  // `(C) or c[`(C)].
  std::string resolved(std::string_view operand) const;

  // Null if the listing lacks it.
  const std::vector<std::uint8_t>* section(std::string_view name) const;

 private:
  struct Place {
    std::string section;
    std::uint64_t offset;
  };

  std::optional<Place> place_of(std::string_view expression) const;

  std::map<std::string, std::vector<std::uint8_t>, std::less<>> sections_;
  std::map<std::string, Place, std::less<>> symbols_;
  std::vector<std::pair<Place, std::string>> pointers_;
  std::string current_;  // empty in a section of another kind
};

}  // namespace bitoracle::sass
