#include "program/ptx/signature.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "program/source.hpp"
#include "spelling/expression.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

std::string demangled(std::string_view name) {
  if (!name.starts_with("_Z")) return std::string(name);
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(std::string(name).c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : std::string(name);
}

// "f" for "int ns::f<8>(int)".
std::string_view plain_name(std::string_view name) {
  name = name.substr(0, std::min(name.rfind('('), name.find('<')));
  return name.substr(name.find_last_of(": ") + 1);
}

}  // namespace

const PtxFunction& find_ptx_function(const PtxModule& module, std::string_view name) {
  if (const auto exact = module.functions.find(name); exact != module.functions.end())
    return exact->second;
  std::vector<std::string_view> all;
  std::vector<std::string_view> matching;
  for (const auto& [own, function] : module.functions) {
    const std::string full = demangled(own);
    const std::string_view head = std::string_view(full).substr(0, full.rfind('('));
    const bool is_qualified = head == name || head.ends_with("::" + std::string(name)) ||
                              head.ends_with(" " + std::string(name));
    if (name.empty() || is_qualified || plain_name(full) == name) matching.push_back(own);
    if (all.size() < 8) all.push_back(own);
  }
  if (matching.size() == 1) return module.functions.at(matching[0]);
  if (all.empty()) throw InputError("the PTX has no function with a body");
  throw InputError(
      matching.empty()
          ? fmt::format("the PTX has no function {}; it has such as {}", quote(name),
                        list_choices(all))
          : fmt::format("the PTX has more than one such function; name one, as in FILE:{}",
                        matching[0]));
}

std::vector<std::optional<IntegerType>> parameter_types(const PtxFunction& function) {
  const std::string full = demangled(function.name);
  const std::size_t open = full.rfind('(');
  std::vector<std::optional<IntegerType>> types;
  if (open == std::string::npos || !full.ends_with(')')) return types;
  for (const std::string_view name :
       split_operands(std::string_view(full).substr(open + 1, full.size() - open - 2)))
    types.push_back(find_integer_type(name, Dialect::cpp));
  if (types.size() != function.parameters.size()) types.clear();
  return types;
}

std::vector<std::string> parameter_names(std::string_view source, std::string_view function,
                                         std::size_t count) {
  const std::string code = without_comments(source);
  const std::string_view name = plain_name(function);
  std::vector<std::string> agreed;
  for (std::size_t at = code.find(name, 1); !name.empty() && at != std::string::npos;
       at = code.find(name, at + 1)) {
    std::string_view rest = trim(std::string_view(code).substr(at + name.size()));
    const std::size_t end = rest.find_first_of("()", 1);
    if (is_name_part(code[at - 1]) || !rest.starts_with('(') || end == std::string_view::npos)
      continue;
    std::string_view after = trim(rest.substr(end + 1));
    take_mark(after, "noexcept");
    if (!after.starts_with('{')) continue;
    std::vector<std::string> names;
    for (rest = rest.substr(0, end); !rest.empty();
         rest.remove_prefix(std::min(rest.find(',', 1), rest.size()))) {
      const std::string_view parameter = trim(rest.substr(0, rest.find_first_of(",=", 1)));
      names.emplace_back(parameter.substr(parameter.find_last_of(" \t\n*&(,") + 1));
    }
    if (names.size() != count) continue;
    const auto is_own_name = [](std::string_view one) {
      return is_name(one) && !find_integer_type(one, Dialect::cpp);
    };
    if (!std::ranges::all_of(names, is_own_name) || (!agreed.empty() && agreed != names)) return {};
    agreed = names;
  }
  return agreed;
}

}  // namespace bitoracle::program
