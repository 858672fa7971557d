#include "vectors/json_states.hpp"

#include <fmt/core.h>

#include <charconv>

#include "text/number.hpp"
#include "text/text.hpp"
#include "whole/whole.hpp"

namespace bitoracle {
namespace {

std::vector<std::uint8_t> bytes_of(const JsonValue& value, std::string_view what) {
  const auto refuse = [&] {
    return InputError(fmt::format("{} must be a string with two hex digits for each byte", what));
  };
  if (value.kind != JsonValue::Kind::string) throw refuse();
  std::vector<std::uint8_t> bytes;
  bytes.reserve(value.text.size() / 2);
  for (std::string_view rest = trim(value.text); !rest.empty(); rest = trim(rest.substr(2))) {
    if (rest.size() < 2 ||
        std::from_chars(rest.data(), rest.data() + 2, bytes.emplace_back(), 16).ptr !=
            rest.data() + 2)
      throw refuse();
  }
  return bytes;
}

const JsonValue& members_of(const JsonValue& value) {
  if (value.kind != JsonValue::Kind::object)
    throw InputError(fmt::format("\"{}\" must be an object", value.key));
  return value;
}

MachineState state_of(const Form& form, const JsonValue& object) {
  MachineState state;
  state.registers.reserve(usual_registers);
  for (const JsonValue& value : members_of(object)) {
    if (value.kind == JsonValue::Kind::null) continue;
    if (value.key != "memory") {
      // Others, such as rip, are the writer's own.
      if (auto known = named_register(form, value.key)) {
        known->value = bits_of(value, 64, known->name);
        state.registers.push_back(*known);
      }
      continue;
    }
    for (const JsonValue& block : members_of(value)) {
      auto& read = state.memory.emplace_back();
      read.bytes = bytes_of(block, "memory");
      read.address = parse_number(block.key).bits(64, "an address");
      read.mask.assign(read.bytes.size(), 0xff);
    }
  }
  return state;
}

}  // namespace

TestCase read_whole_case(const JsonObject& object) {
  const std::vector<std::uint8_t> bytes = bytes_of(object[JsonKey::bytes], "\"bytes\"");
  const Decoded decoded = decode_whole(
      bytes,
      object.has(JsonKey::form) ? &find_instruction(object.string_at(JsonKey::form)) : nullptr);
  return read_whole(bytes, decoded, state_of(decoded.instruction->form(), object[JsonKey::before]));
}

void read_state_after(const JsonValue& object, TestCase& whole) {
  take_answer(state_of(whole.line.instruction->form(), object), whole.machine->after);
}

}  // namespace bitoracle
