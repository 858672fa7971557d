// The functions of compilers and libraries that a C expression may call, each defined by forms.
#pragma once

#include <bitoracle/graph.hpp>

#include "spelling/integer.hpp"

namespace bitoracle::program {

// One function, at one type.
struct Call {
  struct Parameter {
    std::string_view name;
    spelling::IntegerType type;
  };

  std::string_view function;
  bool is_overloaded;  // by the type of its first argument, whose sign the result then has
  bool takes_signed;
  bool returns_its_type;
  std::vector<Parameter> parameters;
  spelling::IntegerType result;
  std::string body;            // a C expression
  std::string undefined_when;  // another, or empty
  std::string_view manual;
};

// A function in a file may call these too.
inline constexpr std::string_view c_library = "The C library";

std::span<const Call> calls();

// Each call as a form outside the table, so that it can be described, checked and run in batches.
// An overloaded one has its type after its name: std::rotl.u32.
std::span<const Instruction> call_instructions();
const Graph& graph_of_call(const Instruction& instruction);

}  // namespace bitoracle::program
