// A result in figures.
#pragma once

#include <bitoracle/detail/outcome.hpp>

#include "text/page.hpp"

namespace bitoracle {

// A digit with an undefined bit is a question mark.
std::string digits_of(const Outcome& outcome, unsigned width, unsigned bits_per_digit);
std::string decimal_of(const Outcome& outcome, unsigned width);

void add_field(Page& page, std::string_view label, std::string_view text);
void add_in_all_bases(Page& page, const Outcome& outcome, unsigned width);

}  // namespace bitoracle
