// SASS as nvdisasm, cuobjdump, Nsight Compute, cuda-gdb and Compiler Explorer print it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "program/sass/data.hpp"

namespace bitoracle::sass {

struct Statement {
  std::string guard;   // "P0", "!UP1" or empty
  std::string opcode;  // in upper case, with its modifiers
  std::vector<std::string> operands;
  std::optional<std::uint64_t> address{};
  std::string place{};
  bool names_table = false;  // it gets the address of a global one

  std::string_view mnemonic() const { return std::string_view(opcode).substr(0, opcode.find('.')); }
};

struct Function {
  std::string name;
  std::size_t first = 0;  // of its statements
  unsigned sm = 0;        // 0 if the listing does not say
};

struct Listing {
  std::vector<Statement> statements;
  std::vector<Function> functions;                         // in order; none for bare lines
  std::map<std::string, std::size_t, std::less<>> labels;  // the statement that follows each
  Data data;

  // The statements of the function that has this one: the first, and the one past the last.
  std::pair<std::size_t, std::size_t> range_around(std::size_t statement) const;
  // A label, or an address in the same function as the jump. Throws InputError.
  std::size_t target_of(std::string_view operand, std::size_t jump) const;
};

// `file` is for places, and is empty for pasted text. Throws InputError.
Listing parse_listing(std::string_view text, std::string_view file = {});

// Whether any of its instructions can be nothing but SASS.
bool looks_like_sass(std::string_view text);

}  // namespace bitoracle::sass
