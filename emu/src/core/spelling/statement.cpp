#include "spelling/statement.hpp"

#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

namespace bitoracle::spelling {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

void skip_separators(std::string_view& text) {
  while (!text.empty() && (is_blank(text[0]) || text[0] == ',' || text[0] == ';'))
    text.remove_prefix(1);
}

// Where a name such as mem+4 has its number; 0 for any other text.
std::size_t offset_in_name(std::string_view text) {
  return text.starts_with("mem+") || text.starts_with("mem-") ? 4 : 0;
}

std::string_view take_name(std::string_view& text) {
  const std::string_view all = text;
  text.remove_prefix(offset_in_name(text));
  return {all.begin(), take_word(text).end()};
}

bool starts_with_assignment(std::string_view text) {
  return !take_name(text).empty() && text.starts_with('=');
}

// A word with its sign, or a list in braces. Empty if there is neither.
std::string_view take_uncast(std::string_view& text) {
  std::size_t length = text.starts_with('-') || text.starts_with('+') ? 1 : offset_in_name(text);
  if (text.starts_with('{')) {
    length = std::min(text.find('}'), text.size() - 1) + 1;
  } else {
    // WinDbg puts a backtick between the halves of a register.
    const auto joins_halves = [&](std::size_t at) {
      return text[at] == '`' && at + 1 < text.size() && is_hex_digit(text[at + 1]);
    };
    while (length < text.size() && (is_name_part(text[length]) || joins_halves(length))) ++length;
  }
  const std::string_view value = text.substr(0, length);
  text.remove_prefix(length);
  return value;
}

// The same, after any cast.
std::string_view take_value(std::string_view& text) {
  const std::string_view all = text;
  const std::size_t close = text.substr(0, longest_type).find(')');
  if (text.starts_with('(') && close != nowhere) text = trim(text.substr(close + 1));
  const std::string_view value = take_uncast(text);
  return value.empty() ? value : std::string_view(all.begin(), value.end());
}

std::vector<NamedValue> read_values(std::string_view text) {
  std::vector<NamedValue> values;
  for (skip_separators(text); !text.empty(); skip_separators(text)) {
    const std::string_view found = text;
    const std::string_view name = take_name(text);
    const std::string_view value = take_mark(text, "=") ? take_value(text) : "";
    if (name.empty() || value.empty()) throw_text_after_instruction(found);
    values.push_back({without_percent(name), value});
  }
  return values;
}

// Only an unbroken run up to the end counts, with no blank beside an equals sign.
std::vector<NamedValue> values_ending(std::string_view comment) {
  std::vector<NamedValue> values;
  for (skip_separators(comment); !comment.empty(); skip_separators(comment)) {
    const std::string_view name = take_uncast(comment);
    const std::string_view value = remove_prefix(comment, "=") ? take_value(comment) : "";
    if (!name.empty() && !value.empty()) {
      values.push_back({without_percent(name), value});
      continue;
    }
    values.clear();
    if (name.empty() && !comment.empty()) comment.remove_prefix(1);
  }
  return values;
}

std::size_t find_comment(std::string_view line, Semicolon semicolon) {
  const std::size_t marked = std::min({line.find('#'), line.find("//"), line.size()});
  if (semicolon == Semicolon::ends_statement) return marked;
  for (std::size_t at = line.find(';'); at < marked; at = line.find(';', at + 1)) {
    const std::string_view after = trim(line.substr(at + 1));
    if (!starts_with_assignment(after) && !after.starts_with("->")) return at;
  }
  return marked;
}

bool is_hex_word(std::string_view word) {
  remove_prefix(word, "0x");
  return !word.empty() && std::ranges::all_of(word, is_hex_digit);
}

}  // namespace

std::string_view take_word(std::string_view& text) {
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_name_part));
  text = trim(text.substr(word.size()));
  return word;
}

bool take_mark(std::string_view& text, std::string_view mark) {
  if (!remove_prefix(text, mark)) return false;
  text = trim(text);
  return true;
}

std::size_t find_assignment(std::string_view text) {
  for (std::size_t at = text.find('='); at != nowhere; at = text.find('=', at + 1)) {
    if (text.substr(at).starts_with("==")) continue;
    std::size_t end = at;
    while (end > 0 && is_blank(text[end - 1])) --end;
    std::size_t start = end;
    while (start > 0 && is_name_part(text[start - 1])) --start;
    if (start < end) return start < 4 ? start : start - offset_in_name(text.substr(start - 4));
  }
  return text.size();
}

std::string_view without_location(std::string_view line) {
  line = trim(line);
  if (!take_mark(line, "=>")) take_mark(line, "->");  // the program counter in gdb and in lldb

  std::string_view rest = line;
  const std::string_view first = take_word(rest);
  // As Binary Ninja prints it.
  const bool is_bare_address =
      first.size() >= 8 && is_hex_word(first) && !rest.empty() && is_name_part(rest[0]);
  if (is_hex_word(first) && rest.starts_with('<')) {
    // A C++ symbol has angle brackets of its own, and "::" after them.
    std::size_t end = std::min(rest.find(">:\t"), rest.find(">: "));
    if (end == nowhere) end = rest.find("> ");
    if (end != nowhere) line = trim(rest.substr(end + 2));
  } else if ((!first.empty() && !rest.starts_with("::") && take_mark(rest, ":")) ||
             is_bare_address) {
    line = rest;
  }
  while (line.size() > 2 && is_hex_word(line.substr(0, 2)) && is_blank(line[2]) &&
         !trim(line.substr(2)).starts_with('=')) {
    line = trim(line.substr(2));
  }
  return line;
}

std::vector<std::string_view> split_operands(std::string_view text) {
  std::vector<std::string_view> operands;
  if (trim(text).empty()) return operands;
  std::size_t start = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == ',' && depth == 0)) {
      operands.push_back(trim(text.substr(start, at - start)));
      if (operands.back().empty())
        throw InputError(fmt::format("operand {} is empty", operands.size()));
      start = at + 1;
    } else if (text[at] == '(' || text[at] == '[' || text[at] == '{') {
      ++depth;
    } else if (text[at] == ')' || text[at] == ']' || text[at] == '}') {
      --depth;
    }
  }
  if (depth != 0) throw InputError(fmt::format("the brackets in {} do not match", quote(text)));
  return operands;
}

std::optional<std::string_view> Statement::value_of(std::string_view name) const {
  std::optional<std::string_view> found;
  for (const NamedValue& value : values) {
    if (value.name != without_percent(name)) continue;
    if (found) throw InputError(fmt::format("{} is given twice", quote(name)));
    found = value.text;
  }
  return found;
}

std::string_view Statement::required_value_of(std::string_view name) const {
  const auto value = value_of(name);
  if (!value) throw_no_value(name, without_percent(name));
  return *value;
}

Statement split_statement(std::string_view line, Semicolon semicolon) {
  const std::size_t comment = find_comment(line, semicolon);
  const std::size_t comment_end = std::min(line.find_first_of("\n\r", comment), line.size());
  const std::size_t arrow = std::min(line.find("->"), comment);
  const std::size_t values = find_assignment(line.substr(0, arrow));

  Statement statement{trim(line.substr(0, values)),
                      values < arrow ? read_values(line.substr(values, arrow - values))
                                     : values_ending(line.substr(comment, comment_end - comment)),
                      line.substr(arrow, comment - arrow)};
  for (const NamedValue& value : read_values(line.substr(comment_end)))
    statement.values.push_back(value);
  std::string_view& instruction = statement.instruction;
  while (instruction.ends_with(';') || instruction.ends_with(','))
    instruction = trim(instruction.substr(0, instruction.size() - 1));
  if (const std::size_t end = instruction.find(';'); end != nowhere) {
    const std::string_view more = trim(instruction.substr(end + 1));
    // Inline PTX often has a scope of its own, which closes on the same line.
    if (more != "}") throw_text_after_instruction(more);
    instruction = trim(instruction.substr(0, end));
  }
  return statement;
}

void throw_text_after_instruction(std::string_view found) {
  throw InputError(fmt::format(
      "expected NAME=VALUE, found {}; a line can have only one instruction", quote(found)));
}

void throw_no_value(std::string_view read, std::string_view name_to_give) {
  throw InputError(fmt::format("{} is read but has no value; add one to the line, as in {}",
                               quote(read), quote(std::string(name_to_give) + "=0x1234")));
}

}  // namespace bitoracle::spelling
