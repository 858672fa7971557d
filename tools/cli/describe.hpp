// A form in words, for `info` and for the instruction reference.
#pragma once

#include <bitoracle/form.hpp>

#include <string>

namespace bitoracle::cli {

std::string syntax_of(const Form& form);    // "bfe.u32 a, pos, len"
std::string operands_of(const Form& form);  // "a (32-bit data), ..."
std::string result_of(const Form& form);
std::string needs_of(const Form& form);
std::string source_of(const Form& form);

// "CF ZF", for a mask of x86 flags.
std::string flag_names(std::uint64_t mask);

}  // namespace bitoracle::cli
