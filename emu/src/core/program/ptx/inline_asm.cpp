#include "program/ptx/inline_asm.hpp"

#include <fmt/core.h>

#include "program/ptx/frame.hpp"
#include "program/source.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

// Any number of string literals in a row.
std::string take_strings(std::string_view& text) {
  std::string content;
  if (!text.starts_with('"'))
    throw InputError(fmt::format("in asm, expected a string, found {}", quote(text)));
  while (remove_prefix(text, "\"")) {
    for (; !take_mark(text, "\""); text.remove_prefix(1)) {
      const bool is_escape = remove_prefix(text, "\\");
      if (text.empty()) throw InputError("a string is not closed");
      content += is_escape && text[0] == 'n'                       ? '\n'
                 : is_escape && (text[0] == 't' || text[0] == 'r') ? ' '
                                                                   : text[0];
    }
  }
  return content;
}

std::string_view take_bracketed(std::string_view& text) {
  std::size_t end = 0;
  for (int depth = 0; end < text.size() && text[0] == '('; ++end) {
    depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
    if (depth > 0) continue;
    const std::string_view inside = trim(text.substr(1, end - 1));
    text = trim(text.substr(end + 1));
    return inside;
  }
  throw InputError(fmt::format("in asm, expected an operand in brackets, found {}", quote(text)));
}

// An element or a member, such as h[0], is a variable of that name.
bool names_a_place(std::string_view text) {
  return is_name(text.substr(0, 1)) && std::ranges::all_of(text, [](char c) {
           return (is_name_part(c) && c != '%') || c == '[' || c == ']';
         });
}

AsmOperand take_asm_operand(std::string_view& text, bool is_output) {
  const std::string_view start = text;
  const std::string constraint = take_strings(text);
  const std::string_view value = take_bracketed(text);
  AsmOperand operand{trim(start.substr(0, start.size() - text.size()))};
  std::string_view letter = constraint;
  operand.is_read = !remove_prefix(letter, "=");
  operand.is_written = !operand.is_read || remove_prefix(letter, "+");
  remove_prefix(letter, "&");
  operand.is_constant = letter == "n";
  operand.width = letter == "h" ? 16 : letter == "r" ? 32 : letter == "l" || letter == "n" ? 64 : 0;
  if (operand.width == 0 || operand.is_written != is_output || (is_output && operand.is_constant))
    throw InputError(fmt::format("the constraint {} is not modelled here: PTX's h, r, l and n are",
                                 quote(constraint)));
  if (names_a_place(value) && !value.ends_with("_MAX") && !value.ends_with("_MIN") &&
      value != "true" && value != "false") {
    operand.name = value;
    std::erase(operand.name, ']');
    std::ranges::replace_if(
        operand.name, [](char c) { return c == '[' || c == '.'; }, '_');
  } else if (is_output) {
    throw InputError(fmt::format("an output of asm must be a variable, not {}", quote(value)));
  } else {
    operand.value = parse_expression(value, Dialect::cpp);
  }
  return operand;
}

// %1 stays, as a register's name, unless it is a constant.
std::string with_constants(const InlineAsm& assembly, std::span<const Value> values) {
  std::string code;
  for (std::string_view rest = assembly.code; !rest.empty();) {
    if (rest.size() < 2 || rest[0] != '%' || !is_digit(rest[1])) {
      code += rest[0];
      rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
      continue;
    }
    const std::string_view name = rest.substr(0, rest.find_first_not_of("0123456789", 1));
    rest.remove_prefix(name.size());
    const std::size_t at =
        name.size() > 4 ? values.size() : std::stoul(std::string(name.substr(1)));
    if (at >= values.size()) throw InputError(fmt::format("asm has no operand {}", quote(name)));
    const AsmOperand& operand = assembly.operands[at];
    if (operand.is_constant && !values[at].bits.is_constant())
      throw InputError(fmt::format("{} needs a constant; give its names values, as in NAME=0xea",
                                   quote(operand.text)));
    code += operand.is_constant
                ? std::to_string(static_cast<std::int64_t>(values[at].bits.value.least()))
                : std::string(name);
  }
  return code;
}

}  // namespace

bool is_inline_asm(std::string_view statement) {
  const std::string_view word = take_word(statement);
  return word == "asm" || word == "__asm__" || word == "__asm";
}

std::shared_ptr<const InlineAsm> parse_inline_asm(std::string_view statement) {
  while (!take_word(statement).empty()) {  // asm volatile
  }
  if (!take_mark(statement, "(")) throw InputError("expected '(' after asm");
  InlineAsm assembly{without_comments(take_strings(statement)), {}};
  for (int section = 0; section < 3 && take_mark(statement, ":"); ++section) {
    for (; statement.starts_with('"'); take_mark(statement, ",")) {
      if (section == 2) {
        take_strings(statement);
      } else {
        assembly.operands.push_back(take_asm_operand(statement, section == 0));
      }
    }
  }
  if (statement != ")")
    throw InputError(fmt::format("in asm, expected the closing ')', found {}", quote(statement)));
  return std::make_shared<const InlineAsm>(std::move(assembly));
}

std::size_t run_inline_asm(Machine& machine, const InlineAsm& assembly, std::vector<Value>& values,
                           bool wants_variable) {
  const std::string code = with_constants(assembly, values);
  PtxModule module = parse_ptx(code);
  std::vector<std::string> names;
  for (std::size_t at = 0; at < values.size(); ++at) names.push_back(fmt::format("%{}", at));
  for (std::size_t at = 0; at < values.size(); ++at)
    module.lines.scopes[0].variables[names[at]] = {names[at], "reg", assembly.operands[at].width};

  PtxContext context{machine, module, wants_variable};
  for (std::size_t at = 0; at < values.size(); ++at)
    context.shown_names[names[at]] = assembly.operands[at].name;
  PtxFrame frame(context, module.lines, false);
  Path start{Memory(machine)};
  for (std::size_t at = 0; at < values.size(); ++at) {
    const AsmOperand& operand = assembly.operands[at];
    const Value value =
        operand.is_read
            ? values[at]
            : Value{machine.undefined(operand.width, "asm does not write " + quote(operand.text)),
                    operand.width};
    frame.bind(module.lines.scopes[0].variables[names[at]], value, start);
  }
  std::optional<Path> end;
  try {
    end = frame.run(std::move(start));
  } catch (const InputError&) {
    rethrow_at(std::exchange(machine.place, {}));  // the place ends with this module
  }
  machine.reach = end ? end->reach : 0;
  for (std::size_t at = 0; at < values.size(); ++at)
    values[at] = frame.final_value({names[at]}, end);

  const auto index_of = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  };
  const auto is_output = [&](std::string_view name) {
    return index_of(name) < names.size() && assembly.operands[index_of(name)].is_written;
  };
  for (const PtxStatement& statement : module.lines.statements) {
    if (!statement.operands.empty() && index_of(statement.operands[0]) < names.size() &&
        !is_output(statement.operands[0]))
      throw InputError(statement.place + ": asm writes an operand that is only an input");
  }
  const std::string_view last = last_destination(module.lines, is_output).name;
  if (last.empty()) throw InputError("asm writes none of its outputs");
  return index_of(last);
}

}  // namespace bitoracle::program
