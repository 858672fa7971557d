#include <bitoracle/case_line.hpp>
#include <bitoracle/warp.hpp>

#include <fmt/core.h>

#include <array>
#include <utility>

#include "encoded.hpp"
#include "fit.hpp"
#include "lookup.hpp"
#include "text/number.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

constexpr auto ends_word = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view(" \t\n\v\f\r,;=/{}#>"))
    table[static_cast<unsigned char>(c)] = true;
  return table;
}();

// The words and marks of a line, up to its comment.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) { skip(0); }

  bool at_end() const { return rest_.empty() || rest_.front() == '#'; }
  bool at(std::string_view mark) const { return rest_.starts_with(mark); }
  bool at_letter() const {
    return !rest_.empty() && to_lower(rest_[0]) >= 'a' && to_lower(rest_[0]) <= 'z';
  }

  // A line end closes a comment, so that no text after it is lost.
  void skip_comments() {
    const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
    while (at("#"))
      skip(static_cast<std::size_t>(std::ranges::find_if(rest_, is_line_end) - rest_.begin()));
  }

  bool take(std::string_view mark) {
    if (!at(mark)) return false;
    skip(mark.size());
    return true;
  }

  std::string_view word(std::string_view expected) {
    std::size_t length = 0;
    while (length < rest_.size() && !ends_word[static_cast<unsigned char>(rest_[length])]) ++length;
    if (length > 0 && rest_.substr(length - 1).starts_with("->")) --length;
    if (length == 0) fail(expected);
    const std::string_view found = rest_.substr(0, length);
    skip(length);
    return found;
  }

  // Takes "name =" and gives the name; gives nothing if that is not next.
  std::string_view take_key() {
    if (!at_letter()) return {};
    Scanner ahead = *this;
    const std::string_view key = ahead.word("a name");
    if (!ahead.take("=")) return {};
    *this = ahead;
    return key;
  }

  Number number() {
    // Hex needs no search for the word's end, and it is most of a large file.
    Number hex = leading_hex(rest_);
    const std::size_t length = hex.text.size();
    if (length == 0 ||
        (length < rest_.size() && !ends_word[static_cast<unsigned char>(rest_[length])]))
      return parse_case_value(word("a number"));
    skip(length);
    return hex;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(fmt::format("expected {}, found {}", expected,
                                 at_end() ? "the end of the line" : quote(trim(rest_))));
  }

 private:
  void skip(std::size_t length) {
    while (length < rest_.size() && is_blank(rest_[length])) ++length;
    rest_.remove_prefix(length);
  }

  std::string_view rest_;
};

template <class Item>
void reset(std::vector<Item>& items, std::size_t count, const Item& item) {
  items.clear();
  while (items.size() < count) items.push_back(item);  // assign is slower for one
}

class Parser {
 public:
  Parser(std::string_view text, CaseLine& line) : scanner_(text), line_(line) {
    line_.instruction = &find_instruction_near(line_.instruction, scanner_.word("a form"));
    form_ = &line_.instruction->form();
    reset(line_.lanes, form_->lanes(), {});
    line_.claimed.clear();
    line_.encoding = 0;
  }

  void parse() {
    parse_inputs();
    scanner_.take(";");
    if (scanner_.take("->")) parse_claim();
    while (scanner_.take(",") || scanner_.take(";")) {
    }
    if (!scanner_.at_end())
      scanner_.fail(line_.claimed.empty() ? "'->' or the end of the line" : "the end of the line");
    scanner_.skip_comments();
    if (!scanner_.at_end()) scanner_.fail("only one line");
  }

 private:
  bool at_inputs_end() const { return scanner_.at_end() || scanner_.at("->") || scanner_.at(";"); }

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
      scanner_.take(",");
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
  void skip_value() {
    if (scanner_.at("{")) {
      parse_list(64, "an operand");
    } else if (const std::string_view word = scanner_.word("a number"); !word.starts_with('%')) {
      parse_case_value(word);
    }
  }

  void parse_claim() {
    reset(line_.claimed, line_.lanes.size(), {.defined = ones(line_.result_width())});
    parse_output(line_.result_width(), "the result", &Outcome::value);
    if (scanner_.take("/"))
      parse_output(line_.result_width(), "the result's mask", &Outcome::defined);
    scanner_.take(",");
    const std::string_view key = scanner_.take_key();
    if (key.empty()) return;
    const std::string_view name = form_->has_predicate ? "predicate" : "flags";
    if (form_->flags_out_mask() == 0 || !is_word(key, name))
      throw InputError(fmt::format("{} has no output named {}", form_->name, quote(to_lower(key))));
    const unsigned width = form_->has_predicate ? form_->lanes() : 64;
    const std::uint64_t value = number(width, name);
    const std::uint64_t mask = scanner_.take("/") ? number(width, name) : ones(width);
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
    if (!scanner_.at("{") && !scanner_.at("%")) {
      const std::uint64_t value = number(width, what);
      for (std::size_t lane = 0; lane < line_.lanes.size(); ++lane) store(lane, value);
      return;
    }
    parse_lanes(width, what, store);
  }

  template <class Store>
  [[gnu::noinline]] void parse_lanes(unsigned width, std::string_view what, Store store) {
    const unsigned lanes = require_lanes(*form_);
    const std::vector<std::uint64_t> values =
        scanner_.at("{") ? parse_list(width, what) : special_register(width, what);
    if (values.size() != lanes) {
      throw InputError(
          fmt::format("a list has one value for each of {} lanes, not {}", lanes, values.size()));
    }
    line_.lanes.resize(lanes, Inputs(line_.lanes[0]));
    if (!line_.claimed.empty()) line_.claimed.resize(lanes, Outcome(line_.claimed[0]));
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
    for (scanner_.take("{"); !scanner_.take("}"); scanner_.take(",")) {
      if (scanner_.at_end()) scanner_.fail("'}'");
      values.push_back(number(width, what));
    }
    return values;
  }

  std::uint64_t number(unsigned width, std::string_view what) {
    return scanner_.number().bits(width, what);
  }

  Scanner scanner_;
  CaseLine& line_;
  const Form* form_;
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
