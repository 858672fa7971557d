#include "program/sass/listing.hpp"

#include <fmt/core.h>

#include <charconv>

#include "program/sass/lines.hpp"
#include "program/sass/operand.hpp"
#include "program/source.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::sass {
namespace {

using namespace spelling;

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
        std::from_chars(text.data() + at + 3, text.data() + text.size(), sm_);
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

}  // namespace bitoracle::sass
