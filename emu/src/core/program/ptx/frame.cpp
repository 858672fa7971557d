// A PTX frame's statements: control flow, memory and the table's forms.
#include "program/ptx/frame.hpp"

#include <bitoracle/ptx/family.hpp>

#include <fmt/core.h>

#include "lookup.hpp"
#include "program/source.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

bool is_branch(const PtxStatement& statement) {
  return statement.opcode == "bra" || statement.opcode == "bra.uni";
}

bool is_return(const PtxStatement& statement) {
  return statement.opcode == "ret" || statement.opcode == "ret.uni";
}

// Each statement is a block.
std::vector<Jumps> jumps_of(const PtxFunction& function, Machine& machine) {
  std::vector<Jumps> blocks;
  for (const PtxStatement& statement : function.statements) {
    machine.place = statement.place;
    Jumps& jumps = blocks.emplace_back(Jumps{{}, statement.place});
    if (is_branch(statement)) jumps.targets.push_back(function.target_of(statement));
    if (!statement.guard.empty() || !(is_branch(statement) || is_return(statement)))
      jumps.targets.push_back(blocks.size());
  }
  return blocks;
}

}  // namespace

PtxDestination last_destination(const PtxFunction& function,
                                const std::function<bool(std::string_view)>& counts) {
  PtxDestination last;
  for (const PtxStatement& statement : function.statements) {
    if (statement.operands.empty() || is_branch(statement) || statement.opcode.starts_with("call"))
      continue;
    for (const std::string_view element : elements_of(statement.operands[0])) {
      const std::string_view name = trim(element.substr(0, element.find('|')));
      if (is_name(name) && name != "_" && (!counts || counts(name))) last = {name, &statement};
    }
  }
  return last;
}

PtxFrame::PtxFrame(PtxContext& context, const PtxFunction& function, bool is_pasted)
    : context_(context), function_(function), is_pasted_(is_pasted) {}

void PtxFrame::require_operands(std::size_t count) const {
  if (statement_->operands.size() == count) return;
  throw InputError(fmt::format("in PTX, {} takes {} operands, not {}", quote(statement_->opcode),
                               count, statement_->operands.size()));
}

std::optional<Path> PtxFrame::run(Path path) {
  Machine& on = machine();
  const std::string_view caller = on.place;
  const unsigned mark = path.memory.mark();
  on.count_steps(function_.statements.size() / 16);
  for (const PtxScope& scope : function_.scopes) {
    for (const auto& [name, variable] : scope.variables) {
      if ((variable.space == "param" || variable.space == "local") &&
          !addresses_.contains(&variable))
        addresses_[&variable] = path.memory.allocate(std::string(name), variable.bytes());
    }
  }
  auto layout = context_.layouts.find(&function_);
  if (layout == context_.layouts.end())
    layout = context_.layouts.emplace(&function_, jumps_of(function_, on)).first;
  Flow flow(on, layout->second, [&](std::size_t index, const Value&) { return unwritten(index); });
  std::optional<Path> end =
      flow.run(std::move(path), [&](std::size_t at, Path& one) { run_statement(at, one, flow); });
  if (end) end->memory.release_since(mark);
  on.place = caller;
  return end;
}

// A guard is a branch round its instruction.
void PtxFrame::run_statement(std::size_t at, Path& path, Flow& flow) {
  statement_ = &function_.statements[at];
  machine().place = statement_->place;
  machine().count_steps();
  path_ = &path;
  if (!statement_->guard.empty()) {
    const Bits holds = read_predicate(statement_->guard);
    if (auto skipping = flow.split(path, statement_->is_negated ? holds : ~holds))
      flow.go(at, at + 1, std::move(*skipping));
    machine().reach = path.reach;
    if (path.reach.is(0)) return;
  }
  sources_ = {};
  const std::string_view opcode = statement_->opcode;
  std::size_t next = at + 1;
  if (is_branch(*statement_)) {
    next = function_.target_of(*statement_);
  } else if (is_return(*statement_)) {
    next = function_.statements.size();
  } else if (opcode == "trap") {
    return machine().spoil_if(ones(64), "the program traps");
  } else if (opcode == "call" || opcode == "call.uni") {
    run_call();
  } else {
    run_instruction();
  }
  flow.go(at, next, std::move(path));
}

void PtxFrame::run_instruction() {
  const Modifiers modifiers(statement_->opcode);
  if (run_access(modifiers) || run_ptx_glue(*this, modifiers)) return;
  const Instruction* instruction = try_find_instruction(statement_->opcode);
  if (instruction == nullptr || instruction->form().family != &ptx::family ||
      instruction->form().operands.empty())
    return refuse_or_leave_open();
  run_form(*instruction);
}

void PtxFrame::run_form(const Instruction& instruction) {
  const Form& form = instruction.form();
  require_operands(form.operands.size() + 1);
  InputsOf<Bits> in;
  for (std::size_t slot = 0; slot < form.operands.size(); ++slot) {
    const Operand& wanted = form.operands[slot];
    if (wanted.is_literal && is_name(operand(slot + 1)))
      throw InputError(fmt::format("{} of {} must be a constant, not the register {}", wanted.name,
                                   form.name, quote(operand(slot + 1))));
    in[slot] = read(operand(slot + 1), wanted.width).bits;
  }
  const Bits value = machine().apply(instruction, in, machine().profile).value;
  write(operand(0), {value, form.result_width});
}

void PtxFrame::refuse_or_leave_open() {
  const std::vector<std::string_view>& operands = statement_->operands;
  const bool is_floating =
      Modifiers(statement_->opcode).has_floating_type() && !operands.empty() &&
      std::ranges::none_of(operands, [](std::string_view one) { return one.starts_with('['); });
  std::string refusal =
      fmt::format("the PTX instruction {} is not modelled", quote(statement_->opcode));
  if (is_floating && operands.size() > 1 && is_name(operands[1]))
    refusal +=
        fmt::format("; to ask about a register before it, add such as result={}",
                    context_.shown_names.contains(operands[1]) ? context_.shown_names[operands[1]]
                                                               : operands[1]);
  if (!is_floating || !context_.wants_register) throw InputError(refusal);
  any_word(operands[0], [&](std::string_view name) {
    if (name.empty() || name == "_") return false;
    const std::size_t input = machine().add_input(
        {fmt::format("{}: {}", statement_->place, refusal), 0, Input::Kind::unmodelled});
    const std::size_t index = register_named(name, statement_->scope);
    registers_[index].least_width = std::max(registers_[index].least_width, 1U);
    path_->reg(index) = {machine().read_input(input), 64};
    return false;
  });
}

// The address of a parameter is a local one.
void PtxFrame::require_space(const Value& address, std::string_view space) {
  path_->memory.for_each_object(address, [&](unsigned object, const Term& offset) {
    const auto table = context_.table_spaces.find(object);
    if (space != (table == context_.table_spaces.end() ? "local" : table->second))
      machine().spoil_if(Bits(is_less(offset, max_object_bytes)),
                         "the address is one of another state space");
  });
}

bool PtxFrame::run_access(Modifiers modifiers) {
  const bool loads = modifiers.mnemonic() == "ld";
  if (!loads && modifiers.mnemonic() != "st") return false;
  const auto type = modifiers.take_type(true);
  const std::string_view vector = modifiers.take_any({"v2", "v4"});
  const std::string_view space =
      modifiers.take_any({"param", "local", "global", "const", "shared"});
  const bool is_parameter = space == "param";
  while (!modifiers.take_any({"nc", "ca", "cg", "cs", "weak", "volatile"}).empty()) {
  }
  if (!type || type->width < 8 || !modifiers.all_taken()) return false;
  require_operands(2);
  Value address = address_in(operand(loads ? 1 : 0));
  const std::vector<std::string_view> elements = elements_of(operand(loads ? 0 : 1));
  if (elements.size() != (vector.empty() ? 1 : vector == "v2" ? 2U : 4U))
    throw InputError("the operand does not have as many registers as the opcode says");
  const unsigned bytes = type->width / 8;
  if (!space.empty()) require_space(address, is_parameter ? "local" : space);
  for (const std::string_view& element : elements) {
    const bool is_first = &element == elements.data();
    if (!address.objects.empty()) {
      if (is_first)
        machine().spoil_if(~is_zero(address.bits & (bytes * elements.size() - 1)),
                           "in PTX, an access that is not aligned is undefined");
      loads ? write(element, path_->memory.load(address, bytes), type->is_signed)
            : path_->memory.store(address, read(element, type->width, true), bytes);
      address.bits = address.bits + bytes;
    } else if (loads) {
      if (is_first && !loads_from_outside_.insert(statement_).second)
        throw InputError("a load from memory outside the function is not modelled in a loop");
      const std::string name(without_percent(element));
      if (!is_name(element) || std::ranges::any_of(machine().inputs, [&](const Input& one) {
            return one.answers_to(name);
          }))
        throw InputError(
            fmt::format("this load needs a register that is no other input, and {} is not one",
                        quote(element)));
      const std::size_t input = machine().add_input({name, 0, Input::Kind::loaded});
      write(element, {machine().read_input(input, type->width), type->width}, type->is_signed);
    } else if (!context_.wants_register && !(is_pasted_ && is_parameter && elements.size() == 1 &&
                                             element == last_destination(function_).name)) {
      throw InputError(
          fmt::format("a store outside the function is not modelled; to ask about a register, add "
                      "such as result={}",
                      is_name(element) ? element : "%r1"));
    }
  }
  return true;
}

// call (results), name, (arguments)
void PtxFrame::run_call() {
  std::vector<std::string_view> parts = statement_->operands;
  if (parts.empty() || !parts[0].starts_with('(')) parts.insert(parts.begin(), "()");
  if (parts.size() == 2) parts.emplace_back("()");
  const std::string_view name = parts.size() > 1 ? parts[1] : "";
  if (name == "__assertfail") {
    machine().spoil_if(ones(64), "an assertion fails");
    path_->reach = 0;
    return;
  }
  const auto callee = context_.module.functions.find(name);
  if (parts.size() != 3 || callee == context_.module.functions.end())
    throw InputError(
        fmt::format("the function {} has no body here, so it is not modelled", quote(name)));
  const CallDepth depth(context_.calls, name);
  if (!depth.may_go_on(machine())) {
    path_->reach = 0;
    return;
  }
  PtxFrame frame(context_, callee->second, false);
  Path start{path_->memory, path_->reach};
  const auto pass = [&](std::string_view list, const std::vector<PtxVariable>& parameters) {
    const auto given =
        split_operands(list.substr(1, list.size() - std::min<std::size_t>(list.size(), 2)));
    if (given.size() != parameters.size())
      throw InputError("the call does not match the function's parameters");
    for (std::size_t at = 0; at < given.size(); ++at) {
      const auto address = address_of(given[at]);
      if (!address || parameters[at].space == "reg")
        throw InputError("a call is modelled only with .param arguments");
      frame.bind(parameters[at], *address, start);
    }
  };
  pass(parts[0], callee->second.results);
  pass(parts[2], callee->second.parameters);
  const std::optional<Path> end = frame.run(std::move(start));
  path_->reach = end ? end->reach : 0;
  if (end) path_->memory = end->memory;
}

}  // namespace bitoracle::program
