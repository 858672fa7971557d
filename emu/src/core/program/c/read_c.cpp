// Declarations, assignments and asm statements, parted by semicolons. The last gives the result.
#include <fmt/core.h>

#include "program/c/evaluator.hpp"
#include "program/ptx/inline_asm.hpp"
#include "program/source.hpp"
#include "spelling/constant.hpp"
#include "spelling/readers.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

struct CStatement {
  std::string_view text;
  std::string_view target{};
  bool declares = false;
  std::optional<IntegerType> type{};  // none for `auto`
  std::string_view op{};              // of a compound assignment
  std::optional<Expression> value{};
  std::shared_ptr<const InlineAsm> assembly{};
};

bool is_qualifier(std::string_view word) {
  return word == "const" || word == "constexpr" || word == "static";
}

// Takes the type that a declaration starts with; an empty one is `auto`.
std::optional<std::optional<IntegerType>> take_declared_type(std::string_view& text) {
  std::string_view rest = text;
  std::string words;
  std::optional<std::optional<IntegerType>> found;
  while (words.size() < longest_type) {
    std::string_view ahead = rest;
    take_mark(ahead, "cuda::");
    take_mark(ahead, "std::");
    const std::string_view word = take_word(ahead);
    if (!is_qualifier(word)) {
      append(words, " ", word);
      const auto type = find_integer_type(words, Dialect::cpp);
      if (word.empty() || (!type && words != "auto")) break;
      found.emplace(type);
    }
    rest = ahead;
  }
  // Anything else makes the type a cast.
  if (!found || rest.empty() || !is_name_part(rest[0])) return std::nullopt;
  text = rest;
  return found;
}

// Takes "name =" or "name op=".
bool take_target(std::string_view& text, CStatement& statement) {
  std::string_view rest = text;
  const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, [](char c) {
                                return is_name_part(c) && c != '%';
                              }));
  rest = trim(rest.substr(name.size()));
  for (const std::string_view op : {"", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}) {
    if (!is_name(name) || rest.starts_with("==") || !take_mark(rest, std::string(op) + "="))
      continue;
    statement.target = name;
    statement.op = op;
    text = rest;
    return true;
  }
  return false;
}

void parse_c_statement(std::string_view text, std::vector<CStatement>& into) {
  if (is_inline_asm(text))
    return into.push_back({.text = text, .assembly = parse_inline_asm(text)});
  const auto type = take_declared_type(text);
  if (!type) {
    CStatement statement{text};
    std::string_view rest = text;
    const std::string_view first = take_word(rest);
    if (first == "return") {
      text = rest;
    } else if (first == "if" || first == "for" || first == "while" || first == "do" ||
               first == "switch") {
      throw InputError(
          fmt::format("{} needs a function in a file; give FILE:FUNCTION", quote(first)));
    } else if (is_name(first) && is_name(rest.substr(0, 1)) && rest[0] != '%' &&
               !first.ends_with('%')) {
      throw InputError(fmt::format(
          "the type {} is not modelled; the integer types are, such as uint32_t", quote(first)));
    }
    take_target(text, statement);
    statement.value = parse_expression(text, Dialect::cpp);
    return into.push_back(std::move(statement));
  }
  for (std::string_view declarator : split_operands(text)) {
    CStatement statement{declarator, declarator, true, *type};
    if (take_target(declarator, statement) && statement.op.empty()) {
      statement.value = parse_expression(declarator, Dialect::cpp);
    } else if (!is_name(statement.text) || !*type) {
      throw InputError(
          fmt::format("expected an integer variable's name, found {}; put more than expressions in "
                      "a file, and give FILE:FUNCTION",
                      quote(statement.text)));
    }
    into.push_back(std::move(statement));
  }
}

std::vector<CStatement> parse_c(std::string_view code) {
  std::vector<CStatement> statements;
  bool in_string = false;
  for (std::size_t start = 0, at = 0; at <= code.size(); ++at) {
    if (at < code.size() && (in_string || code[at] != ';')) {
      if (code[at] == '"') in_string = !in_string;
      continue;
    }
    const std::string_view text = trim(code.substr(start, at - start));
    start = at + 1;
    if (text.empty()) continue;
    if (!statements.empty() && statements.back().target.empty() && !statements.back().assembly)
      throw InputError(fmt::format("{} is not the last statement, so its value would be lost",
                                   quote(statements.back().text)));
    parse_c_statement(text, statements);
  }
  if (statements.empty() || !(statements.back().value || statements.back().assembly))
    throw InputError("the program must end in an expression");
  return statements;
}

class CProgram {
 public:
  explicit CProgram(Machine& machine) : machine_(machine) {}

  Result run(std::span<const CStatement> statements, const std::string& wanted) {
    Result result;
    for (const CStatement& statement : statements) {
      if (statement.assembly) {
        result = run_asm(*statement.assembly, !wanted.empty());
      } else if (statement.declares && !statement.value) {
        declare(statement.target, statement.type);
      } else {
        result = assign(statement);
      }
    }
    if (!wanted.empty()) {
      if (!variables_.contains(wanted))
        throw InputError(fmt::format("result= names {}, which is no variable here", quote(wanted)));
      result = result_of(read(wanted), wanted);
    }
    for (const Setting& setting : machine_.settings) {
      const auto variable = variables_.find(setting.name);
      if (variable != variables_.end() && !variable->second.is_input)
        throw InputError(
            fmt::format("{} is set by the program, so it takes no value", quote(setting.name)));
    }
    return result;
  }

 private:
  struct Variable {
    IntegerType type;
    std::optional<Bits> bits{};  // none for an input that has not yet been read
    bool is_input = false;
  };

  static Result result_of(const Typed& typed, std::string_view name) {
    return {typed.value(), std::string(name), typed.type.is_signed};
  }

  Variable& declare(std::string_view name, std::optional<IntegerType> type) {
    const auto [variable, is_new] =
        variables_.try_emplace(std::string(name), Variable{type.value()});
    if (!is_new)
      throw InputError(
          fmt::format("{} is declared after it has been used or declared", quote(name)));
    return variable->second;
  }

  // A cast or a suffix on its value gives an undeclared variable its type.
  std::optional<IntegerType> type_in_settings(std::string_view name) {
    for (Setting& setting : machine_.settings) {
      if (setting.name != name || setting.renames() ||
          setting.text.find_first_of("(uUlL") == std::string::npos)
        continue;
      const Integer value = evaluate_expression(setting.text, Dialect::cpp);
      setting.text = value.type.is_signed
                         ? fmt::format("{:#x}", static_cast<std::int64_t>(value.bits))
                         : fmt::format("{:#x}", value.bits);
      return value.type;
    }
    return std::nullopt;
  }

  Typed read(std::string_view name, IntegerType usual = {32, false}) {
    if (name.find_first_of(".:") != std::string_view::npos)
      throw InputError(
          fmt::format("{} is no plain variable, and a function needs its arguments", quote(name)));
    const auto found = variables_.find(name);
    const auto typed =
        found == variables_.end() || !found->second.bits ? type_in_settings(name) : std::nullopt;
    Variable& variable =
        found != variables_.end() ? found->second : declare(name, typed.value_or(usual));
    if (!variable.bits) {
      const auto [width, is_signed] = variable.type;
      variable.bits = machine_.read_input(
          machine_.add_input({std::string(name), width, Input::Kind::variable, is_signed}));
      variable.is_input = true;
    }
    return {*variable.bits, variable.type};
  }

  Typed write(std::string_view name, const Typed& value, IntegerType usual) {
    const auto found = variables_.find(name);
    Variable& variable = found != variables_.end() ? found->second : declare(name, usual);
    const Typed stored = value.as(variable.type);
    variable.bits = stored.bits;
    return stored;
  }

  Result assign(const CStatement& statement) {
    Typed value =
        evaluate_c(machine_, *statement.value, [&](std::string_view name) { return read(name); });
    if (statement.target.empty()) return result_of(value, "");
    if (statement.declares) declare(statement.target, statement.type.value_or(value.type));
    if (!statement.op.empty())
      value = apply_c(machine_, statement.op, read(statement.target), value, statement.text);
    // The variable's name says more than the expression that it was given.
    if (!machine_.steps.empty() && machine_.steps.back().name == statement.value->text &&
        statement.op.empty())
      machine_.steps.pop_back();
    value = write(statement.target, value, {32, false});
    machine_.record(statement.target, value.value());
    return result_of(value, statement.target);
  }

  // A variable that stands alone and is not declared is as wide as its constraint.
  Result run_asm(const InlineAsm& assembly, bool wants_variable) {
    std::vector<Value> values;
    for (const AsmOperand& operand : assembly.operands) {
      const IntegerType type{operand.width, false};
      if (!operand.is_read) {
        values.emplace_back();
        continue;
      }
      const Typed value =
          operand.name.empty()
              ? evaluate_c(machine_, *operand.value,
                           [&](std::string_view name) { return read(name); })
              : read(operand.name, operand.is_constant ? IntegerType{32, false} : type);
      require_fit(operand, value.type);
      values.push_back(value.as(type).value());
    }
    const std::size_t last = run_inline_asm(machine_, assembly, values, wants_variable);
    Result result;
    for (std::size_t at = 0; at < values.size(); ++at) {
      const AsmOperand& operand = assembly.operands[at];
      if (!operand.is_written) continue;
      const IntegerType type{operand.width, false};
      const Typed stored = write(operand.name, {values[at].bits, type}, type);
      require_fit(operand, stored.type);
      if (at == last) result = result_of(stored, operand.name);
    }
    return result;
  }

  static void require_fit(const AsmOperand& operand, IntegerType type) {
    if (operand.is_constant || operand.width == type.width) return;
    throw InputError(fmt::format("in {}, the constraint is for {} bits and the operand has {}",
                                 quote(operand.text), operand.width, type.width));
  }

  Machine& machine_;
  std::map<std::string, Variable, std::less<>> variables_;
};

}  // namespace

bool starts_c_declaration(std::string_view code) {
  std::string_view rest = code;
  // A listing may start with a function's signature.
  const bool is_declared = take_declared_type(rest) && !is_digit(rest[0]) &&
                           !x86_text_of(code.substr(0, code.find_first_of("\n\r"))).empty();
  rest = code;
  return is_declared || is_inline_asm(code) || take_word(rest) == "return";
}

Reader read_c(const Source& source) {
  std::vector<CStatement> statements = parse_c(source.code);
  if (source.settings_may_be_code && !statements.back().target.empty() &&
      std::ranges::any_of(statements, [&](const CStatement& one) {
        return one.target == source.settings[0].name && one.value;
      })) {
    throw InputError(
        fmt::format("{0}={1} may be an assignment or the input's value; write {0} = {1}, or end "
                    "the program with an expression",
                    source.settings[0].name, source.settings[0].text));
  }
  return [statements = std::move(statements), &source](Machine& machine) {
    return CProgram(machine).run(statements, source.result);
  };
}

}  // namespace bitoracle::program
