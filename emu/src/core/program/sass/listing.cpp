#include "program/sass/listing.hpp"

#include <bitoracle/sass/family.hpp>

#include <fmt/core.h>

#include <charconv>

#include "lookup.hpp"
#include "program/sass/operand.hpp"
#include "program/source.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::sass {
namespace {

using namespace spelling;

constexpr auto none = std::string_view::npos;

std::optional<std::uint64_t> hex_number(std::string_view word) {
  remove_prefix(word, "0x");
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number, 16);
  return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
}

std::string_view first_token(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, is_blank)};
}

struct Line {
  std::size_t number;
  std::optional<std::uint64_t> address{};  // of its first instruction
  std::string text{};
};

// A profiler's columns of counts follow an instruction without a comma.
void drop_metrics(std::string& text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (!is_blank(text[at]) || is_blank(text[at - 1]) || text[at - 1] == ',') continue;
    const std::string_view next = first_token(trim(std::string_view(text).substr(at)));
    if (next.find_first_not_of("0123456789,.%-") == none) return text.resize(at);
  }
}

// A row's number, an address whole or in halves, and a debugger's marks.
void take_location(Line& line) {
  std::string_view rest = trim(line.text);
  if (!take_mark(rest, "=>")) take_mark(rest, "*>");
  std::optional<std::uint64_t> address;
  for (std::size_t digits_before = 0; !rest.empty();) {
    const std::string_view token = first_token(rest);
    const bool is_low_half = token.size() == 8 && digits_before == 8;
    const auto number = hex_number(token.substr(0, token.find(':')));
    if (number && (is_digit(token[0]) || is_low_half)) {
      address = *number | (is_low_half ? *address << 32 : 0);
    } else {
      if (address && token.starts_with('<') && rest.find(">:") != none)
        rest = trim(rest.substr(rest.find(">:") + 2));
      break;
    }
    digits_before = token.size();
    rest = trim(rest.substr(token.size()));
  }
  line.text = std::string(rest);
  if (!address) return;
  line.address = line.address.value_or(*address);
  drop_metrics(line.text);
}

template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  const std::string code = program::without_comments(text);
  for (std::size_t start = 0, number = 1; start < text.size(); ++number) {
    const std::size_t end = std::min(code.find_first_of("\n\r", start), code.size());
    Line line{number, {}, code.substr(start, end - start)};
    if (std::string_view whole = trim(text.substr(start, end - start)); take_mark(whole, "/*"))
      line.address = hex_number(whole.substr(0, whole.find("*/")));
    for (std::size_t at = 0; (at = line.text.find("\xc2\xa0", at)) != none;)
      line.text.replace(at, 2, " ");         // from a web page
    if (trim(line.text).starts_with('"')) {  // a row of CSV
      for (std::size_t at = 0; (at = line.text.find("\",", at)) != none;) line.text[++at] = ' ';
      std::erase(line.text, '"');
    }
    take_location(line);
    if (!line.text.empty() && !visit(line)) return;
    start = end + (code.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
}

// Nothing unless it has an instruction's shape: an opcode in upper case, or one before a register.
std::optional<Statement> statement_in(std::string_view text, bool has_address) {
  Statement statement;
  if (take_mark(text, "@")) {
    statement.guard = take_mark(text, "!") ? "!" : "";
    statement.guard += take_word(text);
  }
  const std::string_view opcode = first_token(text);
  if (!is_name(opcode) || opcode.find_first_of("%$") != none || opcode[0] == '.')
    return std::nullopt;
  text = trim(text.substr(opcode.size()));
  statement.opcode = to_upper(opcode);
  std::string_view operands = text;
  const bool has_operands_shape = text.starts_with('[') || text.starts_with('`') ||
                                  text.starts_with("desc[") || find_register(take_word(operands));
  if (statement.opcode != opcode && !has_operands_shape && !has_address &&
      statement.guard.empty() && !lists("EXIT NOP RET BRA", statement.mnemonic()))
    return std::nullopt;
  statement.operands = {std::string(text)};
  return statement;
}

std::string_view take_label(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view name = take_word(rest);
  if (!is_name(name) || !take_mark(rest, ":")) return {};
  text = rest;
  return name;
}

// Anywhere in the text, so that a line with marks of an unknown kind is not taken for a heading.
bool has_instruction(std::string_view text) {
  return any_word(text, [](std::string_view word) {
    return find_register(word.substr(0, word.find('.'))) ||
           lists("BRA CALL RET EXIT", word.substr(0, word.find('.')));
  });
}

std::string_view function_heading(std::string_view text) {
  for (const std::string_view lead :
       {"function :", "kernel name", "dump of assembler code for function"}) {
    if (remove_prefix(text, lead)) return trim(text.substr(0, text.find_last_not_of(":, ") + 1));
  }
  return {};
}

class ListingReader {
 public:
  ListingReader(std::string_view text, std::string_view file) : text_(text), file_(file) {}

  Listing read() {
    for_each_line(text_, [&](const Line& line) {
      read_line(line);
      return true;
    });
    // Tools print headings of many kinds round their addresses. Among typed lines, all must count.
    if (!first_unread_.empty() &&
        std::ranges::none_of(listing_.statements,
                             [](const Statement& one) { return one.address.has_value(); }))
      throw InputError(first_unread_ + ": this is no SASS instruction");
    listing_.data.fill_in_addresses();
    for (Statement& statement : listing_.statements) {
      for (std::string& operand : statement.operands) {
        const std::string written = std::exchange(operand, listing_.data.resolved(operand));
        if ((written.starts_with("32@") && written != operand) || operand.starts_with("c[0x4]"))
          statement.names_table = true;
      }
    }
    return std::move(listing_);
  }

 private:
  void read_line(const Line& line) {
    std::string_view rest = line.text;
    if (const std::string_view name = function_heading(rest); !name.empty())
      return begin_function(name);
    if (rest.ends_with("):") && !has_instruction(rest))
      return add_label(rest.substr(0, rest.size() - 1));
    for (auto address = line.address; !rest.empty(); address.reset()) {
      for (auto label = take_label(rest); !label.empty(); label = take_label(rest))
        add_label(label);
      const bool is_directive = rest.size() > 1 && rest[0] == '.' && to_lower(rest[1]) >= 'a';
      if (is_directive || rest.starts_with("code for")) return read_directive(rest);
      const std::string_view piece = trim(rest.substr(0, rest.find(';')));
      rest = trim(rest.substr(piece.size() == rest.size() ? rest.size() : rest.find(';') + 1));
      if (piece.find_first_not_of('.') != none) add_statement(piece, line.number, address);
    }
  }

  void read_directive(std::string_view text) {
    listing_.data.read_directive(text);
    if (const std::size_t at = text.find("sm_"); at != none && !text.starts_with(".type")) {
      if (text.starts_with(".target") || text.starts_with("code for"))
        std::from_chars(text.begin() + at + 3, text.end(), sm_);
    } else if (take_mark(text, ".type") && text.ends_with("@function")) {
      declared_function_ = trim(text.substr(0, text.find(',')));
    }
  }

  void begin_function(std::string_view name) {
    listing_.functions.push_back({std::string(name), listing_.statements.size(), sm_});
  }

  // A subroutine that ptxas adds to a function starts with a $, and is a part of it.
  void add_label(std::string_view name) {
    if ((name == declared_function_ && !name.starts_with('$')) || name.ends_with(')'))
      begin_function(name);
    listing_.data.add_label(name);
    const auto [label, is_new] = listing_.labels.emplace(name, listing_.statements.size());
    if (!is_new) label->second = none;
  }

  void add_statement(std::string_view text, std::size_t line,
                     std::optional<std::uint64_t> address) {
    const std::string place = file_.empty() ? program::place_in(text_, line, text)
                                            : fmt::format("{}, {}", file_, quote(text, 60));
    std::optional<Statement> statement = statement_in(text, address.has_value());
    if (!statement) {
      if (address || has_instruction(text))
        throw InputError(place + ": this is no SASS instruction, or has something before it");
      if (first_unread_.empty()) first_unread_ = place;
      return;
    }
    try {
      const std::string operands = std::move(statement->operands[0]);
      statement->operands.clear();
      for (const std::string_view operand : split_operands(operands))
        statement->operands.emplace_back(operand);
    } catch (const InputError&) {
      program::rethrow_at(place);
    }
    statement->address = address;
    statement->place = place;
    listing_.statements.push_back(std::move(*statement));
  }

  std::string_view text_;
  std::string_view file_;
  Listing listing_;
  unsigned sm_ = 0;
  std::string declared_function_;
  std::string first_unread_;
};

// PTX has the same mnemonics with a type, and x86 has R8 to R15.
bool is_only_sass(const Statement& statement, bool is_upper_case) {
  const std::string& all = statement.operands[0];
  if (try_find_instruction(statement.opcode) != nullptr ||
      lists("B16 B32 B64", statement.opcode.substr(statement.opcode.rfind('.') + 1)))
    return false;
  if (statement.mnemonic() == "R2P") return true;
  std::string_view rest = all;
  const std::string_view first = take_word(rest);
  if (!all.starts_with('[') && !all.starts_with("desc[") &&
      !(find_register(first.substr(0, first.find('.'))) && rest.starts_with(',')))
    return false;
  // PTX without its type would be read in the wrong order, so the selector must show where it is.
  if (!is_upper_case && statement.mnemonic() == "PRMT") {
    take_mark(rest, ",");
    take_word(rest);
    return take_mark(rest, ",") && !rest.empty() && is_digit(rest[0]);
  }
  if (try_find_instruction(std::string(family.prefix) + statement.opcode) != nullptr ||
      lists("IMAD IADD3 IADD IABS IMNMX ISETP SEL VIADD S2R", statement.mnemonic()))
    return true;
  const auto is_no_x86_register = [](std::string_view word) {
    const auto found = find_register(word.substr(0, word.find('.')));
    return found && (*found < register_slot(8) || *found > register_slot(15));
  };
  return is_upper_case &&
         (any_word(all + " " + statement.guard, is_no_x86_register) || all.find("c[") != none ||
          (statement.mnemonic() == "LEA" && std::ranges::count(all, ',') >= 3));
}

}  // namespace

std::pair<std::size_t, std::size_t> Listing::range_around(std::size_t statement) const {
  const auto next = std::ranges::upper_bound(functions, statement, {}, &Function::first);
  return {next == functions.begin() ? 0 : std::prev(next)->first,
          next == functions.end() ? statements.size() : next->first};
}

std::size_t Listing::target_of(std::string_view operand, std::size_t jump) const {
  std::string_view name = operand;
  if (take_mark(name, "`(") && name.ends_with(')')) name.remove_suffix(1);
  if (const auto label = labels.find(name); label != labels.end()) {
    if (label->second == none)
      throw InputError(fmt::format("the label {} stands twice", quote(name)));
    return label->second;
  }
  const auto [first, end] = range_around(jump);
  const std::optional address = name.starts_with("0x") ? hex_number(name).value_or(none) : none;
  const std::span own(statements.data() + first, end - first);
  const auto found = std::ranges::lower_bound(own, address, {}, &Statement::address);
  if (found == own.end() || found->address != address)
    throw InputError(fmt::format("the listing has no label or address {}", quote(name, 80)));
  return first + static_cast<std::size_t>(found - own.begin());
}

Listing parse_listing(std::string_view text, std::string_view file) {
  return ListingReader(text, file).read();
}

bool looks_like_sass(std::string_view text) {
  if (!any_word(text, [](std::string_view word) {
        return find_register(word.substr(0, word.find('.'))).has_value();
      }))
    return false;
  bool found = false;
  for_each_line(text, [&](const Line& line) {
    for (std::string_view rest = line.text; !found && !rest.empty();) {
      std::string_view piece = trim(rest.substr(0, rest.find(';')));
      rest.remove_prefix(std::min(rest.find(';'), rest.size() - 1) + 1);
      while (!take_label(piece).empty()) {
      }
      const auto statement = statement_in(piece, false);
      found = statement && is_only_sass(*statement, piece.find(statement->opcode) != none);
    }
    return !found;
  });
  return found;
}

}  // namespace bitoracle::sass
