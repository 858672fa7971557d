// Telling SASS from the other languages.
#include <bitoracle/sass/family.hpp>

#include "lookup.hpp"
#include "program/sass/lines.hpp"
#include "program/sass/operand.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::sass {
namespace {

using namespace spelling;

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
