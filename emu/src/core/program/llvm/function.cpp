// A function's blocks, and the ways from one to another.
#include <fmt/core.h>

#include "program/llvm/frame.hpp"
#include "program/llvm/operations.hpp"
#include "program/source.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::program {

IrFunction::IrFunction(const IrModule& module, std::string_view name) {
  const std::vector<std::string_view>& lines = module.functions.at(name);
  place = module.place_of(lines[0]);
  const std::string_view own_name = module.source_name_of(name);
  is_shift_operator = own_name.starts_with("\"operator<<") || own_name.starts_with("\"operator>>");
  IrCursor header(module, lines[0]);
  header.attributes();
  result = header.type();
  header.token();
  for (header.expect("("); !header.take(")"); header.take(",")) {
    const IrType type = header.type();
    header.attributes();
    parameters.push_back({header.token(), type});
  }

  std::map<std::string_view, std::size_t> homes;
  std::set<std::string_view> scopes;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    if (const std::string_view variable = module.variable_declared_by(line); !variable.empty()) {
      variables.insert(variable);
      if (!module.begins_life(line)) continue;
    }
    IrCursor cursor(module, line);
    const std::string_view first = cursor.token();
    const bool is_label = cursor.take(":");
    if (is_label || blocks.empty()) {
      block_numbers[first] = blocks.size();
      blocks.push_back({first, {}});
    }
    if (is_label) continue;
    const std::string own = module.place_of(line);
    Line& added = blocks.back().lines.emplace_back(Line{line, own.empty() ? place : own});
    const std::vector<std::string_view> around = module.scopes_of(line);
    if (!around.empty() && ends_statement_expression(line)) added.gives_value_of = around[0];
    for (const std::string_view scope : around) {
      if (scopes.insert(scope).second) added.scopes_begun.push_back(scope);
    }
    // The first block runs once, before all others.
    if (cursor.take("=") && blocks.size() > 1)
      homes[first] = cursor.take("phi") ? 0 : blocks.size() - 1;
  }
  std::vector<Jumps> jumps(blocks.size());
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    for (const Line& line : blocks[block].lines) {
      jumps[block].place = line.place;
      IrCursor cursor(module, line.text);
      for (std::string_view word = cursor.token(); !word.empty(); word = cursor.token()) {
        const auto home = homes.find(word);
        if (home != homes.end() && home->second != block)
          registers.try_emplace(word, registers.size() + 1);
        const std::string_view label = word == "label" ? cursor.peek() : "";
        const auto target = block_numbers.find(label.substr(label.empty() ? 0 : 1));
        if (!label.empty() && target != block_numbers.end())
          jumps[block].targets.push_back(target->second);
      }
    }
  }
  // The blocks of one ?: or && stand together, but for those of failed checks, which lead nowhere.
  std::vector<std::size_t> earliest_source(blocks.size(), blocks.size());
  for (std::size_t block = blocks.size(); block-- > 0;) {
    for (const std::size_t target : jumps[block].targets) earliest_source[target] = block;
  }
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    std::size_t& first = blocks[block].first_choice = std::min(earliest_source[block], block);
    if (blocks[block].lines.empty() ||
        blocks[block].lines[0].text.find("= phi ") == std::string_view::npos)
      continue;
    for (std::size_t within = block; within-- > first + 1;) {
      if (!jumps[within].targets.empty()) first = std::min(first, earliest_source[within]);
    }
  }
  layout.emplace(jumps);
}

const IrFunction& IrContext::function(std::string_view name) {
  return functions.try_emplace(name, module, name).first->second;
}

IrFrame::IrFrame(IrContext& context, const IrFunction& function)
    : context_(context),
      machine_(context.machine),
      function_(function),
      flow_(context.machine, *function.layout,
            [](std::size_t, const Value& on_other_path) { return on_other_path; }) {}

Value IrFrame::call(std::span<const Value> arguments, Path& caller) {
  if (arguments.size() != function_.parameters.size())
    throw InputError("a call does not match its function's parameters");
  for (std::size_t at = 0; at < arguments.size(); ++at)
    values_[function_.parameters[at].name] = arguments[at];
  const std::string_view place = machine_.place;
  caller_place_ = place;
  mark_ = caller.memory.mark();
  const std::size_t first_access = context_.accesses.size();
  std::optional<Path> end =
      flow_.run({caller.memory, caller.reach},
                [&](std::size_t block, Path& path) { run_block(block, path); });
  context_.accesses.forget_locals(first_access, mark_);
  machine_.place = place;
  machine_.reach = caller.reach = end ? end->reach : 0;
  if (!end) return {0, function_.result.width};
  caller.memory = end->memory;
  caller.memory.release_since(mark_);
  return end->reg(0);
}

void IrFrame::set(std::string_view name, Value value, Path& path) {
  const auto reg = function_.registers.find(name);
  (reg == function_.registers.end() ? values_[name] : path.reg(reg->second)) = std::move(value);
}

void IrFrame::run_block(std::size_t block, Path& path) {
  for (const IrFunction::Line& line : function_.blocks[block].lines) {
    block_ = block;
    path_ = &path;
    // An intrinsic's wrapper has no place of its own.
    machine_.place = line.place.empty() ? caller_place_ : line.place;
    of_operands_.clear();
    written_.clear();
    ordered_operands_ = 0;
    for (const std::string_view scope : line.scopes_begun)
      first_of_scope_[scope] = context_.accesses.size();
    machine_.count_steps();
    if (const std::string_view variable = context_.module.variable_declared_by(line.text);
        !variable.empty()) {
      if (values_.contains(variable)) path.memory.forget(values_[variable]);
      continue;
    }
    IrCursor cursor(context_.module, line.text);
    const std::string_view result = cursor.peek().starts_with('%') ? cursor.token() : "";
    cursor.take("=");
    cursor.take("tail");
    const std::string_view opcode = cursor.token();
    if (opcode == "phi") continue;  // jump() has set it
    if (run_terminator(opcode, cursor)) return;
    const std::size_t first_own = context_.accesses.size();
    Value value = compute(result, opcode, cursor);
    if (path.reach.is(0)) return;
    check_order(opcode, line);
    note_accesses(result, opcode, line, first_own);
    if (!result.empty()) set(result, std::move(value), path);
    if (opcode != "invoke") continue;
    cursor.skip_past("to");
    return jump(cursor, std::move(path));
  }
  throw InputError("a block of the IR does not end");
}

bool IrFrame::run_terminator(std::string_view opcode, IrCursor& cursor) {
  const auto jump_if = [&](const Bits& condition) {
    std::optional<Path> taken = flow_.split(*path_, condition);
    jump(cursor, taken ? std::move(*taken) : Path{Memory(machine_), 0});
  };
  if (opcode == "ret") {
    if (!cursor.take("void")) {
      Value result = operand(cursor);
      path_->reg(0) = std::move(result);
    }
    flow_.go(block_, function_.blocks.size(), std::move(*path_));
  } else if (opcode == "unreachable") {
    machine_.spoil_if(ones(64), "it gets to a point that is marked as unreachable");
  } else if (opcode == "br") {
    if (cursor.peek() != "label") jump_if(~is_zero(operand(cursor).bits));
    jump(cursor, std::move(*path_));
  } else if (opcode == "switch") {
    const Bits chosen = operand(cursor).bits;
    IrCursor otherwise = cursor;
    cursor.skip_past("[");
    while (!cursor.take("]") && !path_->reach.is(0))
      jump_if(is_equal(chosen, operand(cursor).bits));
    jump(otherwise, std::move(*path_));
  } else {
    return false;
  }
  return true;
}

// The target's phis get their values on the way.
void IrFrame::jump(IrCursor& cursor, Path path) {
  cursor.take(",");
  cursor.expect("label");
  const std::string_view label = cursor.token();
  const auto target = function_.block_numbers.find(label.substr(label.empty() ? 0 : 1));
  if (target == function_.block_numbers.end()) throw InputError("the IR jumps to no block");
  if (path.reach.is(0)) return;
  // All checks of a function share one trap, so only the jump knows the line.
  if (function_.blocks[target->second].lines.size() == 2 &&
      function_.blocks[target->second].lines[0].text.find("@llvm.ubsantrap(") !=
          std::string_view::npos) {
    const Term reach = std::exchange(machine_.reach, path.reach);
    machine_.spoil_if(ones(64), why_it_stops("llvm.ubsantrap"));
    machine_.reach = reach;
    return;
  }
  // What ?: or && gives has all accesses from its condition on behind it.
  first_of_condition_[block_] =
      of_operands_.empty() ? context_.accesses.size() : of_operands_[0].first;
  const std::size_t first_access =
      first_of_condition_[function_.blocks[target->second].first_choice];
  Path* const outer = std::exchange(path_, &path);
  std::vector<std::pair<std::string_view, Value>> arriving;
  for (const IrFunction::Line& line : function_.blocks[target->second].lines) {
    IrCursor phi(context_.module, line.text);
    const std::string_view name = phi.token();
    if (!phi.take("=") || !phi.take("phi")) break;
    const IrType type = phi.type();
    for (; phi.take("["); phi.take(",")) {
      IrCursor value = phi;
      std::string_view from;
      while (!phi.take("]") && !phi.peek().empty()) from = phi.token();
      if (from.ends_with(function_.blocks[block_].label) &&
          from.size() == function_.blocks[block_].label.size() + 1)
        arriving.emplace_back(name, value_of(type, value));
    }
  }
  for (auto& [name, value] : arriving) {
    set(name, std::move(value), path);
    accesses_[name] = {first_access, context_.accesses.size()};
  }
  path_ = outer;
  flow_.go(block_, target->second, std::move(path));
}

Reader read_llvm_function(const Source& source) {
  if (!source.result.empty())
    throw InputError("result= names a register, and a C function has none");
  const auto module = std::make_shared<const IrModule>(source.compiled.code);
  const auto entry = module->definitions.find("@" + std::string(entry_symbol));
  IrCursor cursor(*module, entry == module->definitions.end() ? "" : entry->second);
  std::string_view name = cursor.token();
  while (!name.empty() && !name.starts_with('@')) name = cursor.token();
  if (!module->functions.contains(name))
    throw InputError(quote(source.text) + " is no function with a body");

  return [module, name](Machine& machine) {
    IrContext context{machine, *module};
    const IrFunction& function = context.function(name);
    std::vector<bool> signs = module->signs_of(name);
    if (signs.size() != function.parameters.size() + 1)
      signs.assign(function.parameters.size() + 1, false);
    const auto width_of = [&](const IrType& type, std::string_view what) {
      if (type.kind == IrType::Kind::integer && type.width <= 64) return type.width;
      throw InputError(fmt::format("{}: {} is {}, and must be an integer of up to 64 bits",
                                   function.place, what, quote(type.text)));
    };
    const unsigned result_width = width_of(function.result, "the result");
    std::vector<Value> arguments;
    for (const auto& [parameter, type] : function.parameters) {
      const std::string_view own =
          parameter.substr(0, parameter.find(".coerce")).substr(parameter.empty() ? 0 : 1);
      const unsigned width = width_of(type, "the parameter " + quote(own));
      const std::size_t input = machine.add_input(
          {spelling::is_name(own) ? std::string(own) : fmt::format("param_{}", arguments.size()),
           width, Input::Kind::variable, signs[arguments.size() + 1]});
      arguments.push_back({machine.read_input(input), width});
    }
    Path path{Memory(machine)};
    Value result;
    try {
      const CallDepth depth(context.calls, name);
      result = IrFrame(context, function).call(arguments, path);
    } catch (const InputError&) {
      rethrow_at(std::exchange(machine.place, {}));  // the place ends with this context
    }
    result.width = result_width;
    return Result{result, "", signs[0]};
  };
}

}  // namespace bitoracle::program
