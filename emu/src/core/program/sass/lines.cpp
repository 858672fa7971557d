#include "program/sass/lines.hpp"

#include <charconv>

#include "program/sass/operand.hpp"
#include "program/source.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::sass {
namespace {

using namespace spelling;

std::string_view first_token(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, is_blank)};
}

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

}  // namespace

std::optional<std::uint64_t> hex_number(std::string_view word) {
  remove_prefix(word, "0x");
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number, 16);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number)
                                                                  : std::nullopt;
}

void for_each_line(std::string_view text, const std::function<bool(const Line&)>& visit) {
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

}  // namespace bitoracle::sass
