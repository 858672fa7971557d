#include "output.hpp"

#include <bitoracle/instruction.hpp>

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace bitoracle::cli {
namespace {

void require_written() {
  if (std::ferror(stdout) != 0)
    throw InputError(std::string("cannot write the output: ") + std::strerror(errno));
}

}  // namespace

void buffer_output() {
  static std::array<char, 1 << 16> buffer;  // all that a pipe holds
  if (::isatty(STDOUT_FILENO) == 0) std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
}

void print(std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
  require_written();
}

void print_line(std::string_view text) {
  print(text);
  print("\n");
}

void flush_output() {
  std::fflush(stdout);
  require_written();
}

bool wants_colour() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  static const bool wanted =
      ::isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  return wanted;
}

void pass_on_error_output(std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), stderr);
}

void print_error(std::string_view message) {
  std::fflush(stdout);
  std::fprintf(stderr, "bitoracle: %.*s\n", static_cast<int>(message.size()), message.data());
}

}  // namespace bitoracle::cli
