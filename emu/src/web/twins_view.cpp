// The same operation in the other families, on the same inputs.
#include <bitoracle/twins.hpp>

#include <fmt/core.h>

#include <map>

#include "encoded.hpp"
#include "spelling/statement.hpp"
#include "text/number.hpp"
#include "views.hpp"

namespace bitoracle::web {
namespace {

using Values = std::map<std::string, std::uint64_t, std::less<>>;

// An argument is a name, a number, or "low | high << shift". False if it cannot be that value.
bool take_argument(std::string_view argument, std::uint64_t value, Values& values) {
  if (spelling::is_digit(argument[0])) return parse_number(argument).magnitude == value;
  const std::string low(spelling::take_word(argument));
  if (!spelling::take_mark(argument, "|"))
    return values.try_emplace(low, value).first->second == value;
  const std::string high(spelling::take_word(argument));
  spelling::take_mark(argument, "<<");
  const std::uint64_t shift = parse_number(argument).magnitude;
  values[low] = value & ones(static_cast<unsigned>(shift));
  values[high] = value >> shift;
  return true;
}

// The values of the names with which the twin is this very case.
std::optional<Values> values_for(const Twin& twin, const CaseLine& line) {
  const Form& form = line.instruction->form();
  if (!twin.spelling.starts_with(std::string(form.name) + "(") ||
      std::ranges::count(twin.spelling, '(') > 1)
    return std::nullopt;
  const std::string_view arguments =
      twin.spelling.substr(form.name.size() + 1, twin.spelling.size() - form.name.size() - 2);
  const Inputs in = inputs_in_low_bits(line);
  Values values;
  std::size_t slot = 0;
  for (const std::string_view argument : spelling::split_operands(arguments)) {
    if (!take_argument(argument, (slot < form.operands.size() ? in[slot] : in.dest) & ones(32),
                       values))
      return std::nullopt;
    ++slot;
  }
  return values;
}

// Where a position shares its operand with a length, a large one would change that too.
bool spills(const Twin& twin, const Values& values) {
  constexpr std::string_view packed = "pos | len << ";
  const std::size_t at = twin.spelling.find(packed);
  if (at == std::string_view::npos) return false;
  std::string_view rest = twin.spelling.substr(at + packed.size());
  const std::uint64_t shift = parse_number(spelling::take_word(rest)).magnitude;
  return (values.at("pos") >> shift) != 0 || (values.at("len") << shift) > ones(32);
}

Json rows_of(const Operation& operation, const Twin& own, Values values, Profile profile) {
  values.try_emplace("y", 0);
  const auto run = [&](const Twin& twin) {
    return Program(twin.program()).evaluate({values.begin(), values.end()}, profile);
  };
  const std::string own_result = twin_result(run(own));
  Json rows = Json::array();
  for (const Twin& twin : operation.twins) {
    if (spills(twin, values)) continue;
    const Evaluation found = run(twin);
    std::string text = twin.program();
    for (const Step& input : found.inputs)
      text += fmt::format(" {}={:#x}", input.name, input.value);
    rows.push_back({{"family", twin.instruction().form().family->name},
                    {"spelling", twin.spelling},
                    {"text", text},
                    {"result", twin_result(found)},
                    {"differs", twin_result(found) != own_result}});
  }
  return rows;
}

}  // namespace

Json twins_view(const Subject& subject) {
  Json views = Json::array();
  const Answer* const answer = subject.answer();
  if (answer == nullptr || answer->outcomes.size() > 1 || !answer->spelled.false_guard.empty())
    return views;
  for (const Operation& operation : operations()) {
    for (const Twin& twin : operation.twins) {
      const auto values = values_for(twin, answer->spelled.line);
      if (!values) continue;
      std::string inputs;
      for (const auto& [name, value] : *values)
        append(inputs, " ", fmt::format("{}={:#x}", name, value));
      views.push_back({{"title", operation.title},
                       {"inputs", inputs},
                       {"rows", rows_of(operation, twin, *values, answer->profile)}});
    }
  }
  return views;
}

}  // namespace bitoracle::web
