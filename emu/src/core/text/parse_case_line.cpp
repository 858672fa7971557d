#include <bitoracle/case_line.hpp>
#include <bitoracle/warp.hpp>

#include <fmt/core.h>

#include <array>
#include <utility>

#include "encoded.hpp"
#include "fit.hpp"
#include "text/scanner.hpp"

namespace bitoracle {
namespace {

template <class Item>
void reset(std::vector<Item>& items, std::size_t count, const Item& item) {
  if (items.size() != count) items.resize(count);
  for (Item& each : items) each = item;
}

class Parser {
 public:
  Parser(std::string_view text, CaseLine& line) : scanner_(text), line_(line) {
    // Lines come in long runs of one form.
    if (line_.instruction == nullptr || !scanner_.take_word(line_.instruction->form().name))
      line_.instruction = &find_instruction(scanner_.word("a form"));
    form_ = &line_.instruction->form();
    reset(line_.lanes, form_->lanes(), {});
    line_.encoding = 0;
  }

  void parse() {
    parse_inputs();
    scanner_.take(';');
    scanner_.take_arrow() ? parse_claim() : line_.claimed.clear();
    while (scanner_.take(',') || scanner_.take(';')) {
    }
    if (!scanner_.at_end())
      scanner_.fail(line_.claimed.empty() ? "'->' or the end of the line" : "the end of the line");
    scanner_.skip_comments();
    if (!scanner_.at_end()) scanner_.fail("only one line");
  }

 private:
  bool at_inputs_end() const {
    return scanner_.at_end() || scanner_.at_arrow() || scanner_.at(';');
  }

  void parse_inputs() {
    std::size_t operands = 0;
    std::array<bool, slot_count> given{};
    bool has_encoding = false;
    while (!at_inputs_end()) {
      const std::string_view key = scanner_.take_key();
      if (is_word(key, "encoding")) {
        if (std::exchange(has_encoding, true)) throw InputError("encoding= is given twice");
        line_.encoding = find_encoding(*line_.instruction, scanner_.word("an encoding"));
      } else if (key.empty() && operands >= form_->operands.size()) {
        skip_value();
        ++operands;
      } else {
        const std::size_t slot = key.empty() ? operands++ : slot_named(key);
        if (given[slot])
          throw InputError(fmt::format("{}= is given twice", form_->slot_name(slot)));
        if (!key.empty() && slot < max_operands) ++operands;
        given[slot] = true;
        parse_value(
            form_->slot_width(slot), form_->slot_name(slot),
            [&](std::size_t lane, std::uint64_t value) { line_.lanes[lane][slot] = value; });
      }
      scanner_.take(',');
    }
    if (operands != form_->operands.size()) require_operand_count(*form_, operands);
    if (has_encoding || form_->has_bounds()) require_encodable(line_);
  }

  std::size_t slot_named(std::string_view key) const {
    for (std::size_t slot = 0; slot < form_->operands.size(); ++slot) {
      if (is_word(key, form_->operands[slot].name)) return slot;
    }
    if (!is_word(key, "dest") && !is_word(key, "flags")) {
      throw InputError(
          fmt::format("unknown name {}: before the arrow there are the operands' names, dest=, "
                      "flags= and encoding=",
                      quote(to_lower(key))));
    }
    const std::size_t slot = is_word(key, "dest") ? dest_slot : flags_slot;
    if (form_->slot_width(slot) == 0) throw_misfit(*form_, slot, 0);
    return slot;
  }

  // A surplus operand is read only so that the error can count them.
  [[gnu::noinline]] void skip_value() {
    if (scanner_.at('{')) {
      parse_list(64, "an operand");
    } else if (const std::string_view word = scanner_.word("a number"); !word.starts_with('%')) {
      parse_case_value(word);
    }
  }

  void parse_claim() {
    is_in_claim_ = true;
    const unsigned result_width = line_.result_width();
    reset(line_.claimed, line_.lanes.size(), {.defined = ones(result_width)});
    parse_output(result_width, "the result", &Outcome::value);
    if (scanner_.take('/')) parse_output(result_width, "the result's mask", &Outcome::defined);
    scanner_.take(',');
    const std::string_view key = scanner_.take_key();
    if (key.empty()) return;
    const std::string_view name = form_->has_predicate ? "predicate" : "flags";
    if (form_->flags_out_mask() == 0 || !is_word(key, name))
      throw InputError(fmt::format("{} has no output named {}", form_->name, quote(to_lower(key))));
    const unsigned width = form_->has_predicate ? form_->lanes() : 64;
    const std::uint64_t value = scanner_.number(width, name);
    const std::uint64_t mask = scanner_.take('/') ? scanner_.number(width, name) : ones(width);
    // A predicate has one bit for each lane.
    for (std::size_t lane = 0; lane < line_.claimed.size(); ++lane) {
      line_.claimed[lane].flags = (value >> lane) & form_->flags_out_mask();
      line_.claimed[lane].flags_defined = (mask >> lane) & form_->flags_out_mask();
    }
  }

  void parse_output(unsigned width, std::string_view what, std::uint64_t Outcome::*member) {
    parse_value(width, what, [&](std::size_t lane, std::uint64_t value) {
      line_.claimed[lane].*member = value;
    });
  }

  // One number for all lanes, a special register, or a list.
  template <class Store>
  void parse_value(unsigned width, std::string_view what, Store store) {
    if (!scanner_.at('{') && !scanner_.at('%')) {
      const std::uint64_t value = scanner_.number(width, what);
      for (std::size_t lane = 0; lane < line_.lanes.size(); ++lane) store(lane, value);
      return;
    }
    parse_lanes(width, what, store);
  }

  template <class Store>
  [[gnu::noinline]] void parse_lanes(unsigned width, std::string_view what, Store store) {
    const unsigned lanes = require_lanes(*form_);
    const std::vector<std::uint64_t> values =
        scanner_.at('{') ? parse_list(width, what) : special_register(width, what);
    if (values.size() != lanes) {
      throw InputError(
          fmt::format("a list has one value for each of {} lanes, not {}", lanes, values.size()));
    }
    line_.lanes.resize(lanes, Inputs(line_.lanes[0]));
    if (is_in_claim_) line_.claimed.resize(lanes, Outcome(line_.claimed[0]));
    for (std::size_t lane = 0; lane < lanes; ++lane) store(lane, values[lane]);
  }

  std::vector<std::uint64_t> special_register(unsigned width, std::string_view what) {
    const std::string_view name = scanner_.word("a special register");
    const WarpRegister values = Warp().apply(name).value;
    for (const std::uint64_t value : values) Number{name, value}.bits(width, what);
    return {values.begin(), values.end()};
  }

  std::vector<std::uint64_t> parse_list(unsigned width, std::string_view what) {
    std::vector<std::uint64_t> values;
    values.reserve(max_lanes);
    for (scanner_.take('{'); !scanner_.take('}'); scanner_.take(',')) {
      if (scanner_.at_end()) scanner_.fail("'}'");
      values.push_back(scanner_.number(width, what));
    }
    return values;
  }

  CaseScanner scanner_;
  CaseLine& line_;
  const Form* form_;
  bool is_in_claim_ = false;
};

}  // namespace

void read_case_line(std::string_view text, CaseLine& into) { Parser(text, into).parse(); }

CaseLine parse_case_line(std::string_view text) {
  CaseLine line;
  read_case_line(text, line);
  return line;
}

std::uint64_t parse_number_within(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const Number number = parse_number(text);
  if (number.negative || number.above_64_bits || number.magnitude < least ||
      number.magnitude > most)
    throw InputError(fmt::format("must be from {} to {}", least, most));
  return number.magnitude;
}

}  // namespace bitoracle
