// Which accesses belong to which operand, as far as clang's unoptimised IR still shows it.
#include "program/llvm/frame.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::program {

bool IrFunction::is_temporary(std::string_view address) const {
  const auto is_called = [&](std::string_view name) { return address.starts_with(name); };
  return std::ranges::any_of(
             std::array{"%tmp", "%ref.tmp", "%agg.tmp", "%coerce", "%.compoundliteral"},
             is_called) &&
         !variables.contains(address);
}

// The value of ({ }) is loaded from a temporary, at the closing brace. That has no other name than
// %tmp and a number.
bool IrFunction::ends_statement_expression(std::string_view line) const {
  const std::size_t at = line.rfind(" %tmp");
  if (at == std::string_view::npos || line.find("= load ") == std::string_view::npos) return false;
  const std::string_view name = line.substr(at + 1, line.find(',', at) - at - 1);
  return std::ranges::all_of(name.substr(4), spelling::is_digit) && is_temporary(name);
}

void IrFrame::note_operand(std::string_view name, const Value& value) {
  Accesses behind = accesses_[name];
  if (behind.empty() && function_.is_temporary(name)) {
    behind = context_.accesses.behind_temporary(path_->memory, value);
  } else if (!behind.empty()) {
    // The value of an assignment, or of x++, is there before its store.
    for (auto store = of_stores_.rbegin(); store != of_stores_.rend() && store->end > behind.end;
         ++store) {
      if (store->first <= behind.first) behind = *store;
    }
  }
  if (!behind.empty()) of_operands_.push_back(behind);
}

// C++ has an order for shifts, subscripts and assignments.
void IrFrame::check_order(std::string_view opcode, const IrFunction::Line& line) {
  const bool is_cpp = context_.module.is_cpp;
  if (of_operands_.size() < ordered_operands_ + 2 || opcode == "select" ||
      (is_cpp && spelling::lists("shl lshr ashr getelementptr store", opcode)))
    return;
  const auto operands = std::span(of_operands_).subspan(ordered_operands_);
  // In a[i] |= f(&i), the value has the right side behind it, and then the address.
  if (opcode == "store" && operands[0].first < operands[1].first &&
      operands[1].end < operands[0].end)
    context_.accesses.require_any_order({operands[0].first, operands[1].first}, operands[1]);
  const bool calls_c =
      !is_cpp && opcode == "call" && line.text.find("@llvm.") == std::string_view::npos;
  context_.accesses.require_any_order(operands, !calls_c);
}

void IrFrame::note_accesses(std::string_view result, std::string_view opcode,
                            const IrFunction::Line& line, std::size_t first_own) {
  const std::size_t end = context_.accesses.size();
  Accesses behind{first_own, end > first_own ? end : 0};
  for (const Accesses& operand : of_operands_)
    behind = {std::min(behind.first, operand.first), std::max(behind.end, operand.end)};
  if (!line.gives_value_of.empty()) behind = {first_of_scope_[line.gives_value_of], end};
  if (opcode == "store" && end > first_own) of_stores_.push_back(behind);
  // Clang loads `this` once, for all statements.
  if (result != "%this1") accesses_[result] = behind;
  for (const Value& address : written_)
    context_.accesses.note_write(path_->memory, address, behind);
}

}  // namespace bitoracle::program
