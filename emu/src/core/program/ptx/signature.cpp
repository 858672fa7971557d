#include "program/ptx/signature.hpp"

#include "program/function_names.hpp"
#include "program/ptx/frame.hpp"
#include "program/source.hpp"
#include "spelling/expression.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

// Of the last definition that starts before the line.
std::vector<std::string> parameter_names(std::string_view source, std::string_view function,
                                         std::size_t count, std::uint64_t line) {
  const std::string code = without_comments(source);
  const std::string_view name = plain_name(function);
  std::vector<std::string> found;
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
    if (!found.empty() && static_cast<std::uint64_t>(std::ranges::count(
                              std::string_view(code).substr(0, at), '\n')) >= line)
      break;
    found = std::ranges::all_of(names, is_own_name) ? names : std::vector<std::string>();
  }
  return found;
}

}  // namespace

const PtxFunction& find_ptx_function(const PtxModule& module, std::string_view name) {
  std::vector<std::string_view> names;
  for (const auto& [own, function] : module.functions) names.push_back(own);
  return module.functions.at(names[find_function_among(names, name, "PTX")]);
}

PtxSignature signature_of(const PtxFunction& function) {
  const std::string full = demangled(function.name);
  const std::size_t open = full.rfind('(');
  PtxSignature signature;
  if (open == std::string::npos || !full.ends_with(')')) return signature;
  for (const std::string_view name :
       split_operands(std::string_view(full).substr(open + 1, full.size() - open - 2)))
    signature.types.push_back(find_integer_type(name, Dialect::cpp));
  if (signature.types.size() != function.parameters.size()) signature.types.clear();
  return signature;
}

PtxSignature signature_in_source(const PtxModule& module, const PtxFunction& function,
                                 std::string_view source, std::string_view name) {
  const PtxVariable* const listed = module.lines.find(types_symbol, 0).first;
  PtxSignature signature;
  for (const std::uint8_t code :
       listed == nullptr ? std::vector<std::uint8_t>() : bytes_of_table(*listed)) {
    const unsigned width = code % 128;
    signature.types.push_back(
        width == 0 || width > 64 ? std::nullopt : std::optional(IntegerType{width, code >= 128}));
  }
  // A result that is no plain value goes to an address in a first parameter of its own.
  const bool has_hidden_one = signature.types.size() == function.parameters.size();
  if (signature.types.empty() ||
      (!has_hidden_one && signature.types.size() != function.parameters.size() + 1))
    return signature_of(function);
  signature.names = parameter_names(source, name, signature.types.size() - 1, function.source_line);
  if (has_hidden_one) {
    if (!signature.names.empty()) signature.names.insert(signature.names.begin(), "param_0");
  } else {
    signature.result = signature.types[0];
    signature.types.erase(signature.types.begin());
  }
  return signature;
}

}  // namespace bitoracle::program
