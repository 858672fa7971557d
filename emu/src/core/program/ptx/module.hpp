// PTX text as functions, declarations and statements. It keeps views of the text.
#pragma once

#include <map>
#include <string>

#include "spelling/integer.hpp"
#include "spelling/ptx_line.hpp"

namespace bitoracle::program {

struct PtxVariable {
  std::string_view name;
  std::string_view space;   // "reg", "param", "local", "global" and so on
  unsigned width = 0;       // of an element; 0 for a type that is not modelled
  std::uint64_t count = 1;  // of elements
  bool is_range = false;    // %r<16> declares %r0 to %r15
  std::string_view initial{};
  std::uint64_t alignment = 0;  // in bytes, if it is declared

  std::uint64_t bytes() const { return count * (width / 8); }
  bool is_loosely_packed() const { return count > 1 && alignment < bytes(); }
};

struct PtxStatement : spelling::PtxLine {
  std::string place;
  std::size_t scope;
};

struct PtxScope {
  std::size_t parent = 0;
  std::map<std::string_view, PtxVariable> variables{};
  std::map<std::string_view, std::size_t> labels{};  // the statement that follows each
};

struct PtxFunction {
  std::string_view name;
  std::vector<PtxVariable> results;
  std::vector<PtxVariable> parameters;
  std::vector<PtxStatement> statements;
  std::uint64_t source_line = 0;    // where its code starts, if nvcc has said
  std::vector<PtxScope> scopes{1};  // the first has the parameters

  // The declaration that a name means in a scope, and the scope that has it; else null and 0.
  std::pair<const PtxVariable*, std::size_t> find(std::string_view variable,
                                                  std::size_t scope) const;
  std::size_t target_of(const PtxStatement& branch) const;
};

struct PtxModule {
  PtxFunction lines;  // what stands outside any function
  std::map<std::string_view, PtxFunction> functions;
};

// The code has no comments. `file` is for places, and is empty for pasted text; or they may be
// the lines of the source that nvcc compiled. Throws InputError.
PtxModule parse_ptx(std::string_view code, std::string_view file = {}, bool by_source = false);

// "u32" or "pred". A floating-point type is only its bits.
std::optional<spelling::IntegerType> find_ptx_type(std::string_view name);
bool is_floating_type(std::string_view name);

}  // namespace bitoracle::program
