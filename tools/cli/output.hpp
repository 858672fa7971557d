// Writing to the terminal.
#pragma once

#include <string>
#include <string_view>

namespace bitoracle::cli {

// Before anything is printed.
void buffer_output();

// These throw InputError when standard output cannot be written.
void print(std::string_view text);
void print_line(std::string_view text);
void flush_output();

bool wants_colour();

void print_error(std::string_view message);
void pass_on_error_output(std::string_view bytes);

}  // namespace bitoracle::cli
