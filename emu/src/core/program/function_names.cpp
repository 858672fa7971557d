#include "program/function_names.hpp"

#include <bitoracle/detail/errors.hpp>

#include <cxxabi.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "text/text.hpp"

namespace bitoracle::program {

std::string demangled(std::string_view name) {
  if (!name.starts_with("_Z")) return std::string(name);
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(std::string(name).c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : std::string(name);
}

std::string_view plain_name(std::string_view name) {
  name = name.substr(0, std::min(name.rfind('('), name.find('<')));
  return name.substr(name.find_last_of(": ") + 1);
}

std::size_t find_function_among(std::span<const std::string_view> names, std::string_view wanted,
                                std::string_view language, std::string_view advice) {
  const bool has_exact = std::ranges::count(names, wanted) != 0;
  std::vector<std::size_t> matching;
  for (std::size_t at = 0; at < names.size(); ++at) {
    const std::string full = demangled(names[at]);
    const std::string_view head = std::string_view(full).substr(0, full.rfind('('));
    const bool is_qualified = head == wanted || head.ends_with("::" + std::string(wanted)) ||
                              head.ends_with(" " + std::string(wanted));
    if (has_exact ? names[at] == wanted
                  : wanted.empty() || is_qualified || plain_name(full) == wanted)
      matching.push_back(at);
  }
  if (matching.size() == 1) return matching[0];
  if (names.empty())
    throw InputError(fmt::format("the {} has no function with a body{}", language, advice));
  if (matching.empty()) {
    throw InputError(
        fmt::format("the {} has no function {}; it has such as {}{}", language, quote(wanted),
                    list_choices(names.first(std::min<std::size_t>(names.size(), 8))), advice));
  }
  if (names[matching[0]] == names[matching[1]]) {
    throw InputError(fmt::format("the {} has {} more than once; give the code for one target",
                                 language, quote(names[matching[0]], 80)));
  }
  throw InputError(fmt::format("the {} has more than one such function; name one, as in FILE:{}",
                               language, names[matching[0]]));
}

}  // namespace bitoracle::program
