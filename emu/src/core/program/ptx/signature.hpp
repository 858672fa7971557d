// What PTX no longer says of a function: its name in the source, and its parameters' names and
// types.
#pragma once

#include "program/ptx/module.hpp"

namespace bitoracle::program {

// By its own name or the one in the source. With no name, the only one. Throws InputError.
const PtxFunction& find_ptx_function(const PtxModule& module, std::string_view name);

// Each list is empty, or has an entry for each parameter.
struct PtxSignature {
  std::vector<std::string> names{};
  std::vector<std::optional<spelling::IntegerType>> types{};
  std::optional<spelling::IntegerType> result{};
};

// As far as its mangled name tells.
PtxSignature signature_of(const PtxFunction& function);

// From the types that nvcc was asked to list, and from the function's definition in the source.
PtxSignature signature_in_source(const PtxModule& module, const PtxFunction& function,
                                 std::string_view source, std::string_view name);

}  // namespace bitoracle::program
