// What PTX no longer says of a function: its name in the source, and its parameters' names and
// types.
#pragma once

#include "program/ptx/module.hpp"

namespace bitoracle::program {

// By its own name or the one in the source. With no name, the only one. Throws InputError.
const PtxFunction& find_ptx_function(const PtxModule& module, std::string_view name);

// From its mangled name. Empty unless there is one for each parameter.
std::vector<std::optional<spelling::IntegerType>> parameter_types(const PtxFunction& function);

// From its definition in CUDA source. Empty unless all that fit agree.
std::vector<std::string> parameter_names(std::string_view source, std::string_view function,
                                         std::size_t count);

}  // namespace bitoracle::program
