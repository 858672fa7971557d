#include <bitoracle/case_file.hpp>
#include <bitoracle/detail/spelling.hpp>

#include <fmt/core.h>

#include "encoded.hpp"
#include "lookup.hpp"
#include "program/assembly/listing.hpp"
#include "program/sass/listing.hpp"
#include "spelling/readers.hpp"

namespace bitoracle {
namespace spelling {
namespace {

// Only up to a line comment, inside which "/*" means nothing.
std::string without_block_comments(std::string_view line) {
  std::string kept;
  while (!line.empty() && !line.starts_with('#') && !line.starts_with("//")) {
    if (remove_prefix(line, "/*")) {
      const std::size_t end = line.find("*/");
      if (end == std::string_view::npos) throw InputError("a /* comment is not closed");
      line.remove_prefix(end + 2);
      kept += ' ';
    } else {
      kept += line[0];
      line.remove_prefix(1);
    }
  }
  return kept.append(line);
}

// No assembly has a number where its destination belongs.
bool is_plainly_a_case_line(std::string_view line) {
  const std::size_t blank = line.find(' ');
  return blank < line.size() - 1 && line[blank + 1] >= '0' && line[blank + 1] <= '9' &&
         line.find("/*") == std::string_view::npos && find_exact(line.substr(0, blank)) != nullptr;
}

// What follows an arrow is read as in a case line.
SpelledLine with_claim(SpelledLine spelled, const Statement& statement) {
  if (!statement.claim.empty())
    spelled.line = parse_case_line(format_case_line(spelled.line) + std::string(statement.claim));
  return spelled;
}

}  // namespace
}  // namespace spelling

SpelledLine parse_spelled_line(std::string_view text) {
  using namespace spelling;
  if (text.size() > max_line_bytes) throw InputError("the line is longer than the limit of 64 KiB");
  if (is_plainly_a_case_line(text)) return {parse_case_line(text)};
  const std::string code = without_block_comments(text);
  if (assembly::looks_like_assembly(code.substr(0, std::min(code.find('#'), code.find("//"))))) {
    // lldb puts an arrow before a line too.
    const std::size_t arrow = std::min(code.find("->", code.find(',')), code.size());
    return with_claim(
        read_assembly(code.substr(0, arrow)),
        {.instruction = {}, .values = {}, .claim = std::string_view(code).substr(arrow)});
  }
  if (sass::looks_like_sass(code)) {
    const Statement statement = split_statement(code, Semicolon::ends_statement);
    return with_claim(read_sass(statement), statement);
  }
  const std::string_view line = without_location(code);
  if (const std::string_view call = find_cuda_call(line); !call.empty()) {
    const Statement statement = split_statement(call, Semicolon::ends_statement);
    return with_claim(read_cuda(statement), statement);
  }
  if (looks_like_ptx(line)) {
    const Statement statement = split_statement(line, Semicolon::ends_statement);
    return with_claim(read_ptx(statement), statement);
  }
  std::string_view unprefixed = line;
  if (const X86Prefixes prefixes = take_x86_prefixes(unprefixed); looks_like_x86(unprefixed)) {
    refuse_second_x86_instruction(unprefixed);
    const Statement statement = split_statement(unprefixed, x86_semicolon(unprefixed));
    return with_claim(read_x86(statement, prefixes), statement);
  }
  if (line.size() == 2 && std::ranges::all_of(line, is_hex_digit) && line != trim(code))
    throw InputError("the line has bytes but no instruction; bytes are not decoded");
  return {parse_case_line(line)};
}

std::string why_not_in_effect(const CaseLine& line, Profile asked) {
  if (profile_in_effect(line, asked) == asked) return {};
  const Place last = place_of(line, line.instruction->form().operands.size() - 1);
  return fmt::format(
      "{} was not measured with {}", name_of(asked),
      last == Place::immediate || last == Place::one ? "an immediate" : "a memory operand");
}

std::vector<Outcome> outcomes_of(const SpelledLine& spelled, Profile profile) {
  if (spelled.false_guard.empty()) return evaluate(spelled.line, profile);
  // A claim may have widened the line to a warp.
  std::vector<Outcome> outcomes = spelled.untouched;
  outcomes.resize(spelled.line.lanes.size(), spelled.untouched.at(0));
  return outcomes;
}

}  // namespace bitoracle
