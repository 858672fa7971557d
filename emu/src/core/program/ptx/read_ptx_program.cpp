// Pasted PTX lines, and whole functions.
#include <bitoracle/faults.hpp>

#include <fmt/core.h>

#include "lookup.hpp"
#include "program/ptx/frame.hpp"
#include "program/ptx/signature.hpp"
#include "program/source.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

// With or without its %.
PtxDestination register_asked_for(const PtxFunction& function, std::string_view wanted) {
  const PtxDestination found = last_destination(function, [&](std::string_view name) {
    return name == wanted || (name.starts_with('%') && name.substr(1) == wanted);
  });
  if (found.name.empty())
    throw InputError(
        fmt::format("result= names {}, which the program does not write", quote(wanted)));
  return found;
}

Result register_result(PtxFrame& frame, std::optional<Path>& end, PtxDestination reg) {
  return {frame.final_value(reg, end), std::string(reg.name)};
}

Result run_ptx_lines(Machine& machine, const PtxModule& module, const std::string& wanted) {
  const PtxDestination result =
      wanted.empty() ? last_destination(module.lines) : register_asked_for(module.lines, wanted);
  PtxContext context{machine, module, !wanted.empty()};
  PtxFrame frame(context, module.lines, true);
  std::optional<Path> end = frame.run({Memory(machine)});
  if (result.name.empty()) throw InputError("the program writes no register");
  return register_result(frame, end, result);
}

unsigned width_as_integer(const PtxVariable& variable) {
  const std::uint64_t width = variable.count * variable.width;
  if (width == 0 || width > 64)
    throw InputError(fmt::format("{} is no integer of up to 64 bits", quote(variable.name, 80)));
  return static_cast<unsigned>(width);
}

Input input_for(const PtxFunction& function, const PtxSignature& signature, std::size_t at) {
  const PtxVariable& parameter = function.parameters[at];
  const IntegerType type = (signature.types.empty() ? std::nullopt : signature.types[at])
                               .value_or(IntegerType{width_as_integer(parameter), false});
  const std::string own(without_percent(parameter.name));
  const std::string numbered = fmt::format("param_{}", at);
  Input input{!signature.names.empty()  ? signature.names[at]
              : own.ends_with(numbered) ? numbered
                                        : own,
              type.width,
              Input::Kind::variable,
              type.is_signed,
              {own, numbered}};
  input.is_loosely_packed = parameter.is_loosely_packed();
  return input;
}

Result run_ptx_function(Machine& machine, const PtxModule& module, const PtxFunction& function,
                        const PtxSignature& signature, const std::string& wanted) {
  PtxContext context{machine, module, !wanted.empty()};
  PtxFrame frame(context, function, false);
  Path start{Memory(machine)};
  for (std::size_t at = 0; at < function.parameters.size(); ++at) {
    const PtxVariable& parameter = function.parameters[at];
    const unsigned width = width_as_integer(parameter);
    const Input input = input_for(function, signature, at);
    Value value{
        low(extend(machine.read_input(machine.add_input(input)), input.width, input.is_signed),
            width),
        width};
    if (parameter.space != "reg") {
      const Value address = start.memory.allocate(input.aliases[0], width / 8);
      start.memory.store(address, std::exchange(value, address), width / 8);
    }
    frame.bind(parameter, value, start);
  }
  const PtxVariable* const returned =
      function.results.size() == 1 ? function.results.data() : nullptr;
  Value address;
  if (returned != nullptr && returned->space != "reg") {
    address = start.memory.allocate("the return value", returned->bytes());
    frame.bind(*returned, address, start);
  }
  std::optional<Path> end = frame.run(std::move(start));
  if (!wanted.empty()) return register_result(frame, end, register_asked_for(function, wanted));
  if (returned == nullptr || returned->bytes() > 8)
    throw InputError(
        "the function returns no integer of up to 64 bits; to ask about a register, add such as "
        "result=%r1");
  if (returned->space == "reg") return register_result(frame, end, {returned->name});
  const unsigned width = width_as_integer(*returned);
  const IntegerType type = signature.result.value_or(IntegerType{width, false});
  Value value = end ? end->memory.load(address, width / 8) : Value();
  value.width = type.width;
  return {value, "", type.is_signed};
}

// One function of a file, which `cuda` is the source of if nvcc made it.
struct PtxFile {
  PtxFile(std::string_view ptx, std::string_view cuda, std::string_view path, std::string_view name)
      : code(without_comments(ptx)), module(parse_ptx(code, printable(path), !cuda.empty())) {
    // The compiler was asked to keep the function's address there.
    const PtxVariable* const entry =
        cuda.empty() ? nullptr : module.lines.find(entry_symbol, 0).first;
    function = &find_ptx_function(module, entry != nullptr ? entry->initial : name);
    signature =
        cuda.empty() ? signature_of(*function) : signature_in_source(module, *function, cuda, name);
  }

  std::string code;
  PtxModule module;
  const PtxFunction* function;
  PtxSignature signature;
};

}  // namespace

bool is_ptx_program(std::string_view code) {
  const PtxModule module = parse_ptx(code);
  const std::vector<PtxStatement>& statements = module.lines.statements;
  if (statements.size() != 1 || !module.functions.empty()) return true;
  // A slip in a form's name is for the reader of one line, which has suggestions.
  const std::string mnemonic = to_lower(Modifiers(statements[0].opcode).mnemonic());
  return std::ranges::none_of(
             instructions(),
             [&](const Instruction& one) { return one.form().name.starts_with(mnemonic + "."); }) ||
         any_word(code, [](std::string_view word) { return word == ".reg"; });
}

Reader read_ptx_lines(const Source& source) {
  const auto module = std::make_shared<const PtxModule>(parse_ptx(source.code));
  if (module->functions.empty())
    return [module, &source](Machine& machine) {
      return run_ptx_lines(machine, *module, source.result);
    };
  if (!module->lines.statements.empty())
    throw InputError(module->lines.statements[0].place + " stands outside the function");
  return [module, &function = find_ptx_function(*module, ""), &source](Machine& machine) {
    return run_ptx_function(machine, *module, function, signature_of(function), source.result);
  };
}

Reader read_ptx_function(const Source& source, std::string_view path, std::string_view function) {
  const auto file =
      std::make_shared<const PtxFile>(source.compiled.code, source.compiled.source, path, function);
  return [file, &source](Machine& machine) {
    if (!source.compiled.source.empty())
      machine.note(
          "it is taken as nvcc compiled it, which hides undefined behaviour in the source");
    return run_ptx_function(machine, file->module, *file->function, file->signature, source.result);
  };
}

Signature signature_in_ptx(const Compiled& compiled, std::string_view path,
                           std::string_view function) {
  const PtxFile file(compiled.ptx, compiled.source, path, function);
  Signature signature;
  for (std::size_t at = 0; at < file.function->parameters.size(); ++at)
    signature.parameters.push_back(input_for(*file.function, file.signature, at));
  const std::vector<PtxVariable>& results = file.function->results;
  if (results.size() == 1 && results[0].bytes() <= 8 && !results[0].is_loosely_packed())
    signature.result =
        file.signature.result.value_or(IntegerType{width_as_integer(results[0]), false});
  return signature;
}

}  // namespace bitoracle::program
