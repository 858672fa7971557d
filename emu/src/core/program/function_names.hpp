// Functions by the names that their source has, in code that has mangled ones.
#pragma once

#include <span>
#include <string>

namespace bitoracle::program {

std::string demangled(std::string_view name);

// "f" for "int ns::f<8>(int)".
std::string_view plain_name(std::string_view name);

// The place of the one with that name, its own or the source's. With no name, of the only one.
// Throws InputError; the advice is for when there is none.
std::size_t find_function_among(std::span<const std::string_view> names, std::string_view wanted,
                                std::string_view language, std::string_view advice = {});

}  // namespace bitoracle::program
