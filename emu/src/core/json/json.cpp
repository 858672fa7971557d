#include "json/json.hpp"

#include <bitoracle/describe.hpp>
#include <bitoracle/solve.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "encoded.hpp"
#include "text/number.hpp"
#include "vectors/json_cases.hpp"

namespace bitoracle {

// A file name or a device name need not be valid UTF-8.
std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string printable(std::string_view bytes) {
  const std::string valid = Json::parse(line_of(bytes));
  std::string text;
  for (std::size_t at = 0; at < valid.size();) {
    const std::string_view rest = std::string_view(valid).substr(at);
    const auto byte = static_cast<unsigned char>(rest[0]);
    // The C0 and C1 controls, and the two characters that XML forbids beside them.
    const std::size_t unsafe = byte < 0x20 || byte == 0x7f                                  ? 1
                               : byte == 0xc2 && static_cast<unsigned char>(rest[1]) < 0xa0 ? 2
                               : rest.starts_with("\ufffe") || rest.starts_with("\uffff")   ? 3
                                                                                            : 0;
    for (const char each : rest.substr(0, unsafe))
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(each));
    if (unsafe == 0) text.push_back(rest[0]);
    at += std::max<std::size_t>(unsafe, 1);
  }
  return text;
}

std::optional<double> parse_real(std::string_view text) {
  const Json number = Json::parse(text, nullptr, false);
  return number.is_number() ? std::optional(number.get<double>()) : std::nullopt;
}

std::string hex(std::uint64_t bits) { return fmt::format("{:#x}", bits); }

namespace {

Json rule_json(const Rule& rule) {
  Json json{{"name", rule.name}, {"kind", name_of(rule.kind)}, {"text", text_of(rule)}};
  for (const Behaviour& behaviour : rule.behaviours) {
    json["behaviours"].push_back({{"name", behaviour.name},
                                  {"text", behaviour.clause},
                                  {"profiles", profiles_with(behaviour)}});
  }
  return json;
}

}  // namespace

Json outcomes_json(const Form& form, std::span<const Outcome> outcomes) {
  return Json::parse(json_of_outcomes(form, outcomes));
}

std::string json_of_text(std::string_view any_bytes) { return line_of(any_bytes); }

std::string to_json(const Instruction& instruction) {
  const Form& form = instruction.form();
  Json json{{"form", form.name},
            {"family", form.family->name},
            {"summary", form.summary},
            {"operands", Json::array()},
            {"width", form.width},
            {"result_width", form.result_width},
            {"takes_dest", form.takes_dest},
            {"lanes", form.lanes()},
            {"flags", Json::object()},
            {"needs", needs_of(form)},
            {"manual", source_of(form)},
            {"note", form.remark},
            {"rules", Json::array()},
            {"evidence", Json::array()}};
  for (const Operand& operand : form.operands) {
    json["operands"].push_back(
        {{"name", operand.name}, {"width", operand.width}, {"role", name_of(operand.role)}});
  }
  if (const std::string wrapper = asm_wrapper_of(form); !wrapper.empty()) json["asm"] = wrapper;
  for (const auto& [name, bit] : form.family->flags) json["flags"][std::string(name)] = hex(bit);
  for (const Rule& rule : form.rules) json["rules"].push_back(rule_json(rule));
  for (const Evidence& item : evidence_for(instruction)) {
    json["evidence"].push_back({{"source", item.source->identity},
                                {"strength", name_of(item.strength)},
                                {"extent", item.extent}});
  }
  for (const Encoding& encoding : encodings_of(instruction))
    json["encodings"].push_back(encoding.name);
  return line_of(json);
}

std::string to_json(const PrmtSolution& solution) {
  return line_of({{"form", "prmt.b32"},
                  {"selector", hex(solution.selector)},
                  {"bytes", solution.bytes},
                  {"ptx", solution.ptx},
                  {"cuda", solution.cuda.empty() ? Json() : Json(solution.cuda)}});
}

std::string to_json(const Lop3Solution& solution) {
  return line_of({{"form", "lop3.b32"},
                  {"table", hex(solution.table)},
                  {"expression", solution.expression},
                  {"choice", solution.choice.empty() ? Json() : Json(solution.choice)},
                  {"ptx", solution.ptx}});
}

}  // namespace bitoracle
