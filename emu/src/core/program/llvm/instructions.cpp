// The IR's instructions that give a value or touch memory.
#include <fmt/core.h>

#include "program/c/evaluator.hpp"
#include "program/llvm/frame.hpp"
#include "program/llvm/operations.hpp"
#include "text/text.hpp"

namespace bitoracle::program {
namespace {

// The source's name for "%x.addr", "%retval" or "@f.table".
std::string variable_name(std::string_view name) {
  if (name == "%retval") return "the return value";
  if (name.starts_with('@')) return std::string(name.substr(name.find_last_of("@.") + 1));
  return std::string(name.substr(0, name.find('.')).substr(name.empty() ? 0 : 1));
}

unsigned bytes_of_scalar(const IrType& type) { return (type.scalar_width() + 7) / 8; }

// The "align N" in the rest of the line.
std::uint64_t take_alignment(IrCursor& cursor) {
  return cursor.skip_past("align") ? cursor.number() : 1;
}

// In C++ the object of a call comes before its arguments, and the left of << before the right.
bool comes_first(const IrFunction& callee, std::size_t argument) {
  if (argument >= callee.parameters.size()) return false;
  const std::string_view name = callee.parameters[argument].name;
  return name == "%this" || name == "%agg.result" || callee.is_shift_operator;
}

}  // namespace

Value IrFrame::global(std::string_view name) {
  if (const auto known = context_.globals.find(name); known != context_.globals.end())
    return known->second;
  const auto definition = context_.module.definitions.find(name);
  const std::string own = variable_name(name);
  if (definition == context_.module.definitions.end())
    throw InputError(fmt::format("the address of the function {} is not modelled", quote(own)));
  IrCursor cursor(context_.module, definition->second);
  const std::vector<std::string_view> words = cursor.attributes();
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) != 0; };
  if (has("external") || has("weak"))
    throw InputError(fmt::format("{} is defined elsewhere, so it is not modelled", quote(own)));
  if (!has("constant") && !context_.module.is_only_read(name))
    throw InputError(fmt::format(
        "the variable {} may be changed, so it is not modelled; make it const", quote(own)));
  const IrType type = cursor.type();
  require_object_size(own, type.size);
  std::vector<std::uint8_t> bytes(type.size);
  cursor.constant(type, bytes, 0);
  const Value address = path_->memory.add_table(own, std::move(bytes), take_alignment(cursor));
  // A table whose IR type has no name may be a union, or end in a block of zeros.
  if (type.text.find('{') == std::string_view::npos) context_.aliasing.declare(address, own, type);
  return context_.globals[name] = address;
}

Value IrFrame::value_of(const IrType& type, IrCursor& cursor) {
  const unsigned width = type.scalar_width();
  cursor.attributes();
  const std::string_view word = cursor.peek();
  if (word.starts_with('@')) return global(cursor.token());
  if (word.starts_with('%')) {
    const auto reg = function_.registers.find(cursor.token());
    const Value& value = reg == function_.registers.end() ? values_[word] : path_->reg(reg->second);
    if (value.width != width)
      throw InputError(fmt::format("the IR's {} has no value of its type", quote(word)));
    note_operand(word, value);
    return value;
  }
  if (cursor.take("undef") || cursor.take("poison"))
    return {machine_.undefined(width, "the compiler finds this value undefined"), width};
  if (cursor.take("null")) return {0, width};
  if (word == "ptrtoint" || word == "inttoptr")
    throw InputError("a cast between a pointer and an integer is not modelled");
  if (word != "getelementptr" && word != "bitcast") return {cursor.number() & ones(width), width};
  if (++nesting_ > 16) throw InputError("a constant of the IR is nested too deeply");
  cursor.token();
  cursor.skip_past("(");
  Value value = word == "bitcast" ? convert(word, cursor) : element_address(cursor);
  cursor.expect(")");
  --nesting_;
  return value;
}

// Bit-fields, unions and copies of whole structures carry no type for aliasing, but their pointers
// do. A packed or empty structure may lie anywhere.
void IrFrame::require_structure(const Value& address, std::string_view name) {
  if (!context_.module.has_strict_aliasing || !context_.module.definitions.contains(name) ||
      context_.module.definitions.at(name) == "type opaque")
    return;
  if (IrCursor(context_.module, name).type().alignment > 1)
    context_.aliasing.require_structure(path_->memory, address, name);
}

Value IrFrame::element_address(IrCursor& cursor) {
  IrType type{IrType::Kind::array};
  type.members.push_back(cursor.type());
  cursor.expect(",");
  Value address = operand(cursor);
  require_structure(address, type.members[0].text);
  // A structure's member has been judged with its structure.
  if (const IrType& array = type.members[0];
      context_.module.has_strict_aliasing && array.kind == IrType::Kind::array &&
      array.members[0].width > 8 && path_->memory.unconfined(address).objects == address.objects)
    context_.aliasing.require_member(path_->memory, address, (array.members[0].width + 7) / 8);
  const IrType* within = &type;
  // Clang writes a cast of a table's address as such a constant too.
  const bool may_confine = nesting_ == 0;
  while (cursor.take(",") && cursor.at_type()) {
    const Value index = operand(cursor);
    const std::uint64_t member = within->kind == IrType::Kind::array ? 0 : index.bits.value.least();
    if (member >= within->members.size() || within->kind == IrType::Kind::other)
      throw InputError(fmt::format("an index into {} is not modelled", quote(within->text)));
    const IrType& element = within->members[member];
    const Bits wide = extend(index.bits, index.width, true);
    // A huge index must not wrap round into the object again.
    if (within->kind == IrType::Kind::array && element.size > 1)
      machine_.spoil_if(~is_less(wide + (1ULL << 32), 1ULL << 33),
                        why_it_stops("__ubsan_handle_out_of_bounds"));
    const Term start = address.bits.value;
    address.bits =
        address.bits + (within->kind == IrType::Kind::array ? product(wide, element.size, 64)
                                                            : within->offsets[member]);
    const bool is_array = within->kind == IrType::Kind::array;
    if (within != &type && may_confine)
      address = path_->memory.confined(address, is_array ? start : address.bits.value,
                                       is_array ? within->size : element.size, element.size == 1);
    within = &element;
  }
  return address;
}

Value IrFrame::convert(std::string_view opcode, IrCursor& cursor) {
  const IrType from = cursor.type();
  Value value = value_of(from, cursor);
  if (from.text.ends_with('*')) require_structure(value, from.text.substr(0, from.text.size() - 1));
  cursor.expect("to");
  const unsigned width = cursor.type().scalar_width();
  return {low(extend(value.bits, value.width, opcode == "sext"), width), width, value.objects};
}

void IrFrame::check_access(const Value& address, unsigned bytes, bool writes, IrCursor& cursor) {
  IrCursor tag = cursor;
  path_->memory.require_alignment(address, take_alignment(cursor));
  const bool is_tagged = tag.skip_past("!tbaa");
  const std::string_view type = is_tagged ? context_.module.type_of_access(tag.token()) : "";
  // A bit-field that fills its bytes is written with no load, and no tag.
  if (!is_tagged && context_.module.has_strict_aliasing && bytes > 1)
    context_.aliasing.require_member(path_->memory, address, bytes);
  context_.aliasing.access(path_->memory, address, type, bytes, writes);
  context_.accesses.add(path_->memory, address, bytes, writes, mark_);
  if (writes) written_.push_back(address);
}

void IrFrame::store(IrCursor& cursor) {
  const IrType type = cursor.type();
  const auto is_stored = [word = cursor.peek()](const IrFunction::Parameter& one) {
    return one.name == word;
  };
  const bool is_input =
      context_.calls.size() == 1 && std::ranges::any_of(function_.parameters, is_stored);
  const Value value = value_of(type, cursor);
  cursor.expect(",");
  const Value address = operand(cursor);
  check_access(address, bytes_of_scalar(type), true, cursor);
  path_->memory.store(address, value, bytes_of_scalar(type));
  const std::string_view name = path_->memory.name_at(address, bytes_of_scalar(type));
  if (!name.empty() && !is_input && !name.starts_with("the ") && !name.starts_with("__"))
    machine_.record(name, value);
}

Value IrFrame::compute(std::string_view result, std::string_view opcode, IrCursor& cursor) {
  if (opcode == "call" || opcode == "invoke") return run_call(result, cursor);
  std::vector<std::string_view> flags = cursor.attributes();
  const auto refuse = [&] {
    return InputError(opcode.find("ptr") != std::string_view::npos
                          ? "a cast between a pointer and an integer is not modelled"
                          : fmt::format("the IR's {} is not modelled", quote(opcode)));
  };
  if (opcode == "alloca") {
    const IrType type = cursor.type();
    if (cursor.take(",") && cursor.at_type())
      throw InputError("an array of variable length is not modelled");
    const bool is_temporary = function_.is_temporary(result);
    const std::string name = is_temporary ? "the temporary" : variable_name(result);
    Value address = path_->memory.allocate(name, type.size, take_alignment(cursor));
    // Clang passes a small structure through these two, as other types than its own.
    if (!type.text.starts_with('{') && !(is_temporary && result.starts_with("%tmp")))
      context_.aliasing.declare(address, name, type);
    if (is_temporary) context_.accesses.add_temporary(address);
    return address;
  }
  if (opcode == "store") return store(cursor), Value();
  if (opcode == "getelementptr") return element_address(cursor);
  if (opcode == "zext" || opcode == "sext" || opcode == "trunc" || opcode == "bitcast")
    return convert(opcode, cursor);
  if (opcode == "extractvalue") {
    const IrType type = cursor.type();
    const std::string_view pair = cursor.token();
    if (!overflows_.contains(pair) || !values_.contains(pair)) type.scalar_width();
    cursor.expect(",");
    return cursor.number() == 0 ? values_[pair] : overflows_[pair];
  }
  if (!cursor.at_type()) throw refuse();
  const IrType type = cursor.type();
  if (opcode == "load") {
    const unsigned bytes = bytes_of_scalar(type);
    cursor.expect(",");
    const Value address = operand(cursor);
    if (result.starts_with("%bf.load") && context_.module.has_strict_aliasing && bytes > 1)
      context_.aliasing.require_member(path_->memory, address, 0);
    check_access(address, bytes, false, cursor);
    const Value value = path_->memory.load(address, bytes);
    if (type.kind != IrType::Kind::pointer && !value.objects.empty())
      throw InputError("reading an address as an integer is not modelled");
    return {low(value.bits, type.width), type.width, value.objects};
  }
  const Value a = value_of(type, cursor);
  if (!cursor.take(",") || cursor.peek().starts_with('!')) throw refuse();
  if (opcode == "select") {
    Value chosen = operand(cursor);
    cursor.expect(",");
    const Value other = operand(cursor);
    chosen.bits = select(~is_zero(a.bits), chosen.bits, other.bits);
    chosen.may_point_like(other);
    return chosen;
  }
  if (cursor.at_type() && !cursor.peek().starts_with('%')) throw refuse();
  const Value b = value_of(type, cursor);
  const auto bits = opcode == "icmp" && !flags.empty()
                        ? ir_comparison(flags.back(), a, b)
                        : ir_arithmetic(machine_, opcode, flags, a, b);
  if (!bits) throw refuse();
  return opcode == "icmp" ? Value{*bits & 1, 1} : Value{*bits, a.width};
}

bool IrFrame::copy_or_fill(std::string_view callee, std::span<const Value> arguments) {
  const bool fills = callee.starts_with("llvm.memset.");
  if ((!fills && !callee.starts_with("llvm.memcpy.") && !callee.starts_with("llvm.memmove.")) ||
      arguments.size() < 3)
    return false;
  if (!arguments[2].bits.is_constant())
    throw InputError("copying or filling a variable number of bytes is not modelled");
  const std::uint64_t size = arguments[2].bits.value.least();
  require_object_size("the memory that is copied or filled", size);
  // The IR allows a copy onto itself, which is what assigning a structure to itself becomes.
  if (callee.starts_with("llvm.memcpy.") && size != 0) {
    const Bits distance = arguments[0].bits - arguments[1].bits;
    machine_.spoil_if(~is_zero(distance) & is_less(distance + (size - 1), 2 * size - 1),
                      "the source and the destination of memcpy overlap");
  }
  context_.aliasing.access(path_->memory, arguments[0], "", size, true);
  context_.accesses.add(path_->memory, arguments[0], size, true, mark_);
  if (!fills) context_.accesses.add(path_->memory, arguments[1], size, false, mark_);
  // Compilers let a copy run on from a member into the next.
  const auto byte_at = [&](const Value& start, std::uint64_t offset) {
    Value address = path_->memory.unconfined(start);
    address.bits = address.bits + offset;
    return address;
  };
  std::vector<Value> bytes;
  bytes.reserve(size);
  for (std::uint64_t at = 0; at < size; ++at)
    bytes.push_back(fills ? arguments[1] : path_->memory.load(byte_at(arguments[1], at), 1));
  for (std::uint64_t at = 0; at < size; ++at)
    path_->memory.store(byte_at(arguments[0], at), bytes[at], 1);
  return true;
}

Value IrFrame::run_call(std::string_view result, IrCursor& cursor) {
  cursor.attributes();
  cursor.type();
  std::string_view name = cursor.token();
  if (name == "asm")
    throw InputError(
        "inline assembly in a C function is not modelled; give its instructions as the program");
  // A function without a prototype is called through a cast.
  const bool is_cast = name == "bitcast";
  while (is_cast && !name.empty() && !name.starts_with('@')) name = cursor.token();
  if (!name.starts_with('@')) throw InputError("a call through a pointer is not modelled");
  const std::string_view callee = name.substr(1);
  if (const std::string_view why = why_it_stops(callee); !why.empty()) {
    machine_.spoil_if(ones(64), why);
    path_->reach = 0;
    return {};
  }
  const bool has_body = context_.module.functions.contains(name) && !is_cast;
  const auto unknown = [&] {
    return InputError(fmt::format("the function {} {}", quote(callee),
                                  callee.starts_with("llvm.")
                                      ? "is not modelled"
                                      : "has no prototype and body here, so it is not modelled"));
  };
  const auto library = std::ranges::find_if(calls(), [&](const Call& one) {
    return one.function == callee && one.manual == c_library && !is_cast;
  });
  if (!has_body && library == calls().end() && !callee.starts_with("llvm.")) throw unknown();
  std::vector<Value> arguments;
  for (cursor.expect("("); !cursor.take(")"); cursor.take(",")) {
    const IrType type = cursor.type();
    if (std::ranges::count(cursor.attributes(), "byval") != 0)
      throw InputError("passing a large structure by value is not modelled");
    arguments.push_back(value_of(type, cursor));
    if (has_body && comes_first(context_.function(name), arguments.size() - 1))
      ordered_operands_ = of_operands_.size();
  }
  if (!callee.starts_with("llvm.lifetime.")) written_ = arguments;
  if (has_body) {
    const CallDepth depth(context_.calls, name);
    if (depth.may_go_on(machine_))
      return IrFrame(context_, context_.function(name)).call(arguments, *path_);
    path_->reach = 0;
    return {};
  }
  if (library != calls().end() && arguments.size() == 1)
    return program::run_call(machine_, *library,
                             std::array{Typed{arguments[0].bits, {arguments[0].width, false}}})
        .value();
  if (callee.starts_with("llvm.lifetime.") && !arguments.empty()) {
    path_->memory.set_alive(arguments.back(), callee.starts_with("llvm.lifetime.start"));
    return {};
  }
  if (copy_or_fill(callee, arguments)) return {};
  const std::vector<Value> values = ir_intrinsic(machine_, callee, arguments);
  if (values.empty()) throw unknown();
  if (values.size() > 1) overflows_[result] = values[1];
  return values[0];
}

}  // namespace bitoracle::program
