// [@[!]guard] form destination[|predicate], source, ...
#include <bitoracle/ptx/family.hpp>

#include <fmt/core.h>

#include "spelling/constant.hpp"
#include "spelling/lane_values.hpp"
#include "spelling/ptx_line.hpp"
#include "spelling/readers.hpp"

namespace bitoracle::spelling {
namespace {

bool is_lane_register(std::string_view name) { return to_lower(name).starts_with("%lane"); }

class PtxReader {
 public:
  explicit PtxReader(const Statement& statement) : statement_(statement) {}

  SpelledLine read() {
    std::string_view rest = statement_.instruction;
    take_mark(rest, "{");
    const auto [guard, negated, opcode, operands] = split_ptx_line(rest);
    spelled_.line.instruction = &find_instruction(opcode);
    require_shape(operands.size());
    spelled_.line.lanes.resize(form().lanes());
    read_destination(operands[0]);
    for (std::size_t slot = 0; slot < form().operands.size(); ++slot)
      read_source(slot, operands[slot + 1]);

    if (!guard.empty() && holds(statement_.required_value_of(guard)) == negated) {
      spelled_.false_guard = fmt::format("@{}{}", negated ? "!" : "", guard);
      keep_destination();
    }
    return spelled_;
  }

 private:
  const Form& form() const { return spelled_.line.instruction->form(); }

  void require_shape(std::size_t given) const {
    if (form().family != &ptx::family || is_lane_register(form().name)) {
      throw InputError(
          fmt::format("{} is not a PTX instruction, so its operands are numbers", form().name));
    }
    if (given == form().operands.size() + 1) return;
    std::string names = "d";
    for (const Operand& operand : form().operands) names += fmt::format(", {}", operand.name);
    throw InputError(fmt::format("in PTX, {} takes {} operands ({}), not {}", form().name,
                                 form().operands.size() + 1, names, given));
  }

  void read_destination(std::string_view text) {
    std::string_view rest = text;
    destination_ = take_word(rest);
    const bool paired = take_mark(rest, "|");
    if (paired) predicate_ = take_word(rest);
    if (!is_name(destination_) || is_lane_register(destination_) || !rest.empty() ||
        (paired && !is_name(predicate_))) {
      throw InputError(fmt::format("expected a destination register, found {}", quote(text)));
    }
    if (paired && !form().has_predicate)
      throw InputError(fmt::format("{} writes no predicate", form().name));
    spelled_.destination = fmt::format("{}{}{}", destination_, paired ? "|" : "", predicate_);
  }

  void read_source(std::size_t slot, std::string_view text) {
    const Operand& operand = form().operands[slot];
    std::string_view given = text;
    LaneValues values;
    if (!is_name(text) || text == "WARP_SZ") {
      values = {
          fit_integer(evaluate_expression(text, Dialect::ptx), text, operand.width, operand.name)};
    } else if (operand.is_literal) {
      throw InputError(fmt::format("{} of {} must be a constant, not the register {}", operand.name,
                                   form().name, quote(text)));
    } else {
      given = is_lane_register(text) ? statement_.value_of(text).value_or(text)
                                     : statement_.required_value_of(text);
      values = read_lane_values(given, operand.width, quote(text));
    }
    add_source(spelled_, text, given, values);
  }

  static bool holds(std::string_view predicate) {
    if (predicate == "1" || predicate == "0x1" || predicate == "true") return true;
    if (predicate == "0" || predicate == "0x0" || predicate == "false") return false;
    throw InputError(fmt::format("a predicate is 0 or 1, not {}", quote(predicate)));
  }

  void keep_destination() {
    const LaneValues old = read_lane_values(statement_.value_of(destination_).value_or("0"),
                                            form().result_width, quote(destination_));
    const bool old_predicate =
        !predicate_.empty() && holds(statement_.value_of(predicate_).value_or("0"));
    const std::size_t lanes = lanes_for(spelled_, old).size();
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      spelled_.untouched.push_back({old[lane % old.size()], ones(form().result_width),
                                    old_predicate, form().flags_out_mask()});
    }
  }

  const Statement& statement_;
  SpelledLine spelled_;
  std::string_view destination_;
  std::string_view predicate_;
};

}  // namespace

PtxLine split_ptx_line(std::string_view text) {
  PtxLine line;
  if (take_mark(text, "@")) {
    line.is_negated = take_mark(text, "!");
    line.guard = take_word(text);
    if (!is_name(line.guard)) throw InputError("expected a predicate register after '@'");
  }
  line.opcode = take_word(text);
  line.operands = split_operands(text);
  return line;
}

bool looks_like_ptx(std::string_view line) {
  if (line.starts_with('@') || line.starts_with('{')) return true;
  if (take_word(line).find('.') == std::string_view::npos) return false;
  // A case line has a number here, or a special register. Hex that lacks its 0x is meant as one.
  const std::string_view first = take_word(line);
  const bool is_bare_hex = first.size() > 2 && std::ranges::all_of(first, is_hex_digit);
  return is_name(first) && !is_lane_register(first) && !is_bare_hex &&
         (first.starts_with('%') || line.starts_with(',') || line.starts_with('|'));
}

SpelledLine read_ptx(const Statement& statement) { return PtxReader(statement).read(); }

}  // namespace bitoracle::spelling
