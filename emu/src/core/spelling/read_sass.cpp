// One SASS instruction of the table, without a guard. Anything more is a program.
#include <bitoracle/sass/family.hpp>

#include <fmt/core.h>

#include "lookup.hpp"
#include "program/sass/listing.hpp"
#include "program/sass/operand.hpp"
#include "spelling/lane_values.hpp"
#include "spelling/readers.hpp"
#include "text/number.hpp"

namespace bitoracle::spelling {
namespace {

[[noreturn]] void throw_not_one_form() {
  throw InputError("this SASS is more than one form of the table, so it runs only as a program");
}

std::string_view value_of_register(const Statement& statement, sass::Slot slot) {
  const std::string name = sass::name_of_register(slot);
  const auto lower = statement.value_of(to_lower(name));
  if (lower && statement.value_of(name)) throw InputError(quote(name) + " is given twice");
  return lower ? *lower : statement.required_value_of(name);
}

void read_sass_source(const Statement& statement, const std::string& text, SpelledLine& spelled) {
  using enum sass::Argument::Kind;
  const std::size_t slot = spelled.operands.size();
  const Form& form = spelled.line.instruction->form();
  const Operand& operand = form.operands[slot];
  const sass::Argument source = sass::parse_argument(text);
  const bool is_inverted =
      source.prefix == '~' && (form.mnemonic() == "sass.flo" || form.mnemonic() == "sass.popc");
  if (source.kind != number && (source.kind != reg || operand.is_literal ||
                                !source.suffix.empty() || (source.prefix != 0 && !is_inverted)))
    throw_not_one_form();
  const bool is_fixed = source.kind == number || source.slot == sass::zero_register;
  const std::string_view given = is_fixed ? text : value_of_register(statement, source.slot);
  LaneValues values = source.kind == number
                          ? LaneValues{parse_number(text).bits(operand.width, operand.name)}
                      : is_fixed ? LaneValues{0}
                                 : read_lane_values(given, operand.width, quote(text));
  for (std::uint64_t& value : values) value ^= is_inverted ? ones(32) : 0;
  add_source(spelled, text,
             is_inverted && !is_fixed ? "~" + std::string(given) : std::string(given), values);
}

}  // namespace

SpelledLine read_sass(const Statement& statement) {
  const sass::Listing listing = sass::parse_listing(statement.instruction);
  if (listing.statements.size() != 1 || !listing.statements[0].guard.empty() ||
      statement.value_of("result"))
    throw_not_one_form();
  std::string_view opcode = listing.statements[0].opcode;
  remove_prefix(opcode, "u");
  SpelledLine spelled{{try_find_instruction(std::string(sass::family.prefix).append(opcode))}};
  if (spelled.line.instruction == nullptr) throw_not_one_form();
  const Form& form = spelled.line.instruction->form();
  spelled.line.lanes.resize(form.lanes());

  std::vector<std::string> operands = listing.statements[0].operands;
  if (form.diagram == Diagram::truth_table && !operands.empty() &&
      lists("PT UPT", to_upper(operands.back().substr(1))) && operands.back()[0] == '!')
    operands.pop_back();
  const std::size_t results = form.has_predicate ? 2 : 1;
  if (operands.size() != results + form.operands.size()) {
    throw InputError(fmt::format("in SASS, {} takes {} operands, not {}", opcode,
                                 results + form.operands.size(), operands.size()));
  }
  for (std::size_t at = results; at-- > 0;) {
    const auto slot = sass::find_register(operands[at]);
    if (!slot || sass::is_predicate(*slot) != (at + 1 < results))
      throw InputError(fmt::format("expected a destination, found {}", quote(operands[at])));
    append(spelled.destination, "|", operands[at]);
  }
  for (std::size_t at = results; at < operands.size(); ++at)
    read_sass_source(statement, operands[at], spelled);
  return spelled;
}

}  // namespace bitoracle::spelling
