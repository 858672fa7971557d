#include "vectors/json_cases.hpp"

#include <fmt/core.h>

#include "encoded.hpp"
#include "fit.hpp"
#include "text/number.hpp"
#include "vectors/json_states.hpp"

namespace bitoracle {
namespace {

// Calls `visit(lane, its value)`. What is no list stands for all lanes.
template <class Visit>
void for_each_lane(const JsonValue& value, std::size_t lanes, Visit visit) {
  std::size_t lane = 0;
  if (value.kind != JsonValue::Kind::list) {
    while (lane < lanes) visit(lane++, value);
    return;
  }
  if (lanes == 1) throw InputError("a list needs \"lanes\"");
  if (value.size != lanes)
    throw InputError(fmt::format("a list needs {} entries, one for each lane", lanes));
  for (const JsonValue& item : value) visit(lane++, item);
}

std::optional<std::uint64_t> count_at(const JsonObject& object, JsonKey key) {
  const JsonValue* value = object.find(key);
  if (value == nullptr || value->kind != JsonValue::Kind::number) return std::nullopt;
  std::uint64_t count = 0;
  const char* end = value->text.data() + value->text.size();
  const auto [stop, error] = std::from_chars(value->text.data(), end, count);
  return error == std::errc() && stop == end ? std::optional(count) : std::nullopt;
}

// An "id" that is no integer is the writer's own.
CaseNumber number_of(const JsonObject& object) {
  if (!object.has(JsonKey::of) && !(object.has(JsonKey::id) && object[JsonKey::id].is_integer()))
    return {};
  const auto id = count_at(object, JsonKey::id);
  const auto of = count_at(object, JsonKey::of);
  if (!id || !of)
    throw InputError(
        R"(a numbered case needs the integers "id" and "of"; write back both as they came)");
  if (*id == 0 || *id > *of)
    throw InputError(fmt::format("\"id\" must be from 1 to {}, not {}", *of, *id));
  return {*id, *of};
}

Outcome claim_of(const TestCase& asked, const JsonObject& object) {
  using enum JsonKey;
  if (asked.number.id != 0 && !object.has(value)) return {};
  const Form& row = asked.line.instruction->form();
  const unsigned width = asked.line.result_width();
  Outcome claim{bits_of(object[value], width, "value"),
                object.bits_at(defined, width, ones(width))};
  if (row.has_predicate && object.has(predicate)) {
    const JsonValue::Kind kind = object[predicate].kind;
    claim.flags = kind == JsonValue::Kind::yes  ? 1
                  : kind == JsonValue::Kind::no ? 0
                                                : object.bits_at(predicate, 1, 0);
    claim.flags_defined = 1;
  } else if (object.has(flags)) {
    claim.flags = object.bits_at(flags, 64, 0) & row.flags_in_mask();
    claim.flags_defined = object.bits_at(flags_defined, 64, ones(64)) & row.flags_in_mask();
  }
  return claim;
}

void read_operands(const JsonObject& object, CaseLine& line) {
  const Form& form = line.instruction->form();
  const JsonValue& operands = object[JsonKey::operands];
  if (operands.kind != JsonValue::Kind::list) throw InputError("\"operands\" must be a list");
  require_operand_count(form, operands.size);
  const unsigned lanes = form.across_warp || object.has(JsonKey::lanes) ? require_lanes(form) : 1;
  line.lanes.assign(lanes, {.dest = object.bits_at(JsonKey::dest, 64, 0),
                            .flags = object.bits_at(JsonKey::flags_in, 64, 0)});
  for (const std::size_t slot : {dest_slot, flags_slot})
    require_fit(form, slot, line.lanes[0][slot]);
  std::size_t slot = 0;
  for (const JsonValue& operand : operands) {
    for_each_lane(operand, lanes, [&](std::size_t lane, const JsonValue& value) {
      line.lanes[lane][slot] = bits_of(value, form.slot_width(slot), form.slot_name(slot));
    });
    ++slot;
  }
  line.claimed.clear();
  line.encoding = object.has(JsonKey::encoding)
                      ? find_encoding(*line.instruction, object.string_at(JsonKey::encoding))
                      : 0;
  require_encodable(line);
}

}  // namespace

void JsonCaseReader::read_result(const JsonObject& object, TestCase& asked) {
  if (const JsonValue* why = object.find(JsonKey::unsupported);
      why != nullptr && why->kind != JsonValue::Kind::no) {
    asked.remark = why->kind == JsonValue::Kind::yes ? "" : object.string_at(JsonKey::unsupported);
    asked.gap = Gap::unsupported;
    return;
  }
  const bool may_lack_result = asked.number.id != 0;
  if (asked.machine) {
    if (object.has(JsonKey::after) || !may_lack_result)
      read_state_after(object[JsonKey::after], asked);
    return;
  }
  const std::size_t lanes = asked.line.lanes.size();
  std::vector<Outcome>& claimed = asked.line.claimed;
  claimed.clear();
  if (lanes == 1 || (may_lack_result && !object.has(JsonKey::lanes))) {
    claimed.resize(lanes, claim_of(asked, object));
    return;
  }
  claimed.reserve(lanes);
  for_each_lane(object[JsonKey::lanes], lanes, [&](std::size_t, const JsonValue& result) {
    claimed.push_back(claim_of(asked, {result, own_keys_}));
  });
}

std::optional<Profile> JsonCaseReader::read_case(std::string_view text, TestCase& into) {
  const JsonObject object(parser_.parse_object(text), own_keys_);
  if (object.has(JsonKey::before) && !object.has(JsonKey::operands)) {
    into = read_whole_case(object);
  } else {
    into.line.instruction = &find_instruction(object.string_at(JsonKey::form));
    into.machine.reset();
    into.gap = Gap::none;
    read_operands(object, into.line);
  }
  into.number = number_of(object);
  std::optional<Profile> profile;
  if (object.has(JsonKey::profile)) profile = find_profile(object.string_at(JsonKey::profile));
  read_result(object, into);
  if (into.number.id != 0 && object.has(JsonKey::seal) &&
      object.bits_at(JsonKey::seal, 32, 0) != seal_of(into, profile.value_or(Profile::portable))) {
    throw InputError(
        "this is not the case that was asked: its form, inputs or profile changed; write them back "
        "as they came");
  }
  return profile;
}

void JsonCaseReader::read_answer(std::string_view text,
                                 const std::function<TestCase&(std::uint64_t id)>& case_of) {
  const JsonObject object(parser_.parse_object(text), own_keys_);
  const auto id = count_at(object, JsonKey::id);
  if (!id) throw InputError(R"("id" must be the integer that came)");
  read_result(object, case_of(*id));
}

}  // namespace bitoracle
