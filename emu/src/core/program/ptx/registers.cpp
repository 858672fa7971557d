// A PTX frame's operands: registers, constants and addresses.
#include <fmt/core.h>

#include <charconv>

#include "lookup.hpp"
#include "program/ptx/frame.hpp"
#include "spelling/constant.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

std::uint64_t ptx_constant(std::string_view text, unsigned width) {
  // The bits of a floating-point number: 0f3F800000.
  if (text.size() == 2 + width / 4 && to_lower(text.substr(0, 2)) == (width == 64 ? "0d" : "0f")) {
    std::uint64_t bits = 0;
    if (std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16).ptr ==
        text.data() + text.size())
      return bits;
  }
  const Integer value = evaluate_expression(text, Dialect::ptx);
  return width == 1 ? value.bits != 0 : fit_integer(value, text, width, "the operand");
}

// Inputs even of a function.
bool is_thread_index(std::string_view name) {
  return std::ranges::any_of(
      std::array{"%laneid", "%warpid", "%tid.", "%ntid.", "%ctaid.", "%nctaid."},
      [&](const char* stem) { return name.starts_with(stem); });
}

}  // namespace

std::vector<std::uint8_t> bytes_of_table(const PtxVariable& table) {
  require_object_size(table.name, table.bytes());
  std::string_view list = table.initial;
  if (list.starts_with('{') && list.ends_with('}')) list = list.substr(1, list.size() - 2);
  std::vector<std::uint8_t> bytes;
  for (const std::string_view element : split_operands(list)) {
    const std::uint64_t bits = ptx_constant(element, table.width);
    for (unsigned low_bit = 0; low_bit < table.width; low_bit += 8)
      bytes.push_back(static_cast<std::uint8_t>(bits >> low_bit));
  }
  bytes.resize(table.bytes());
  return bytes;
}

std::vector<std::string_view> elements_of(std::string_view operand) {
  if (!operand.starts_with('{') || !operand.ends_with('}')) return {operand};
  return split_operands(operand.substr(1, operand.size() - 2));
}

std::size_t PtxFrame::register_named(std::string_view name, std::size_t scope) {
  if (!is_name(name)) throw InputError(fmt::format("expected a register, found {}", quote(name)));
  const auto [declared, home] = function_.find(name, scope);
  const auto [number, is_new] = register_numbers_.try_emplace({name, home}, registers_.size());
  if (!is_new) return number->second;
  if (declared != nullptr ? declared->space != "reg" || declared->width == 0
                          : name.find('.') != std::string_view::npos && !is_thread_index(name))
    throw InputError(fmt::format("{} is not a scalar register", quote(name)));
  registers_.push_back({name, declared == nullptr ? 0 : declared->width, 0, declared != nullptr});
  return number->second;
}

void PtxFrame::require_width(Register& reg, unsigned width, bool may_be_wider) const {
  if (reg.width == 0 && !may_be_wider && reg.least_width <= width) reg.width = width;
  if (may_be_wider ? reg.width != 0 && reg.width < width : reg.width != width) {
    throw InputError(fmt::format("{} has {} bits, but here it needs {}", quote(reg.name),
                                 std::max(reg.width, reg.least_width), width));
  }
  reg.least_width = std::max(reg.least_width, width);
}

Value PtxFrame::unwritten(std::size_t index) {
  Register& reg = registers_[index];
  if (!is_pasted_ && !is_thread_index(reg.name)) {
    if (!reg.is_declared)
      throw InputError(fmt::format("{} is not declared, or is not modelled", quote(reg.name)));
    return {machine().undefined(64, quote(reg.name) + " is read before it is written"), 64};
  }
  if (reg.name.starts_with("%clock") || reg.name.starts_with("%globaltimer"))
    throw InputError(
        fmt::format("{} changes as it is read, which is not modelled", quote(reg.name)));
  const bool is_lane = reg.name == "%laneid";
  const std::string name(without_percent(reg.name));
  for (std::size_t at = 0; at < machine().inputs.size() && !reg.input; ++at) {
    if (is_thread_index(reg.name) && machine().inputs[at].answers_to(name)) reg.input = at;
  }
  if (!reg.input)
    reg.input = machine().add_input(
        {name, is_lane ? 5U : 0U, is_lane ? Input::Kind::variable : Input::Kind::reg});
  return {machine().read_input(*reg.input, is_lane ? 0 : std::max(reg.least_width, reg.width)), 64};
}

void PtxFrame::bind(const PtxVariable& parameter, const Value& value, Path& path) {
  if (parameter.space != "reg") {
    addresses_[function_.find(parameter.name, 0).first] = value;
    return;
  }
  const std::size_t index = register_named(parameter.name, 0);
  registers_[index].least_width = parameter.width;
  path.reg(index) = {value.bits, 64, value.objects};
}

std::optional<Value> PtxFrame::address_of(std::string_view symbol) {
  const PtxVariable* variable = function_.find(symbol, statement_->scope).first;
  if (const auto own = addresses_.find(variable); own != addresses_.end()) return own->second;
  if (variable == nullptr) variable = context_.module.lines.find(symbol, 0).first;
  if (variable == nullptr || variable->space == "reg") return std::nullopt;
  const auto [table, is_new] = context_.tables.try_emplace(symbol);
  if (is_new && (variable->initial.empty() || variable->width < 8)) {
    table->second = {
        machine().read_input(machine().add_input({std::string(symbol), 0, Input::Kind::reg}), 64),
        64};
  } else if (is_new) {
    table->second = path_->memory.add_table(std::string(symbol), bytes_of_table(*variable));
    context_.table_spaces[table->second.objects[0]] = variable->space;
    machine().note(
        "PTX marks no table as constant, so its tables are taken as they are initialised");
  }
  return table->second;
}

Value PtxFrame::read_lane_register(const Instruction& instruction) {
  std::vector<Outcome> lanes(instruction.form().lanes());
  instruction.evaluate(std::vector<Inputs>(lanes.size()), lanes);
  const Bits lane = read("%laneid", 32).bits;
  Bits bits;
  for (std::size_t at = 0; at < lanes.size(); ++at)
    bits = bits | (is_equal(lane, at) & lanes[at].value);
  return {bits, 32};
}

Value PtxFrame::read(std::string_view operand, unsigned width, bool may_be_wider) {
  if (!is_name(operand) || operand == "WARP_SZ") return {ptx_constant(operand, width), width};
  std::optional<Value> value = address_of(operand);
  if (!value && operand.starts_with("%lanemask"))
    value = read_lane_register(find_instruction(operand));
  if (!value) {
    const std::size_t index = register_named(operand, statement_->scope);
    Register& reg = registers_[index];
    require_width(reg, width, may_be_wider || is_thread_index(operand));
    // What a guard may have left in it is now read this wide.
    if (reg.input && reg.name != "%laneid") machine().read_input(*reg.input, width);
    value = path_->reg(index).width == 0 ? unwritten(index) : path_->reg(index);
  }
  sources_.may_point_like(*value);
  return {low(value->bits, width), width, value->objects};
}

Bits PtxFrame::read_predicate(std::string_view operand) {
  const bool is_negated = take_mark(operand, "!");
  return is_equal(read(operand, 1).bits, is_negated ? 0 : 1);
}

void PtxFrame::write(std::string_view operand, Value value, std::optional<bool> extends_with_sign) {
  if (operand == "_") return;
  const std::size_t index = register_named(operand, statement_->scope);
  if (is_thread_index(operand) || operand.starts_with("%lanemask") ||
      (!is_pasted_ && !registers_[index].is_declared))
    throw InputError(fmt::format("{} is not a declared register", quote(operand)));
  require_width(registers_[index], value.width, extends_with_sign.has_value());
  if (value.width > 1) value.may_point_like(sources_);
  value.bits = low(value.bits, value.width);
  machine().record(operand, value);
  path_->reg(index) = {extend(value.bits, value.width, extends_with_sign.value_or(false)), 64,
                       value.objects};
}

Value PtxFrame::address_in(std::string_view operand) {
  std::string_view rest = operand;
  if (!take_mark(rest, "[") || !rest.ends_with(']'))
    throw InputError(fmt::format("expected an address in brackets, found {}", quote(operand)));
  rest = trim(rest.substr(0, rest.size() - 1));
  const std::string_view base = take_word(rest);
  std::optional<Value> address = address_of(base);
  // Elsewhere an address does not matter, so it is not made an input.
  if (!address)
    address = is_name(base) ? path_->reg(register_named(base, statement_->scope)) : Value();
  if (!rest.empty()) address->bits = address->bits + evaluate_expression(rest, Dialect::ptx).bits;
  return *address;
}

Value PtxFrame::final_value(PtxDestination destination, std::optional<Path>& end) {
  const std::size_t index = register_named(
      destination.name, destination.statement == nullptr ? 0 : destination.statement->scope);
  // A branch went round all its uses, so a run that counts for nothing has to find its width.
  if (registers_[index].width == 0 && registers_[index].least_width == 0 &&
      destination.statement != nullptr) {
    Path idle{Memory(machine()), 0};
    path_ = &idle;
    statement_ = destination.statement;
    const Term reach = std::exchange(machine().reach, 0);
    run_instruction();
    machine().reach = reach;
  }
  Value value = !end ? Value() : end->reg(index).width == 0 ? unwritten(index) : end->reg(index);
  value.width = std::max(registers_[index].width, registers_[index].least_width);
  return value;
}

}  // namespace bitoracle::program
