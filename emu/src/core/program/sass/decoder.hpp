// Taking a statement's modifiers and operands. Whatever is left over is not modelled.
#pragma once

#include "program/sass/code.hpp"

namespace bitoracle::sass {

class Decoder {
 public:
  Decoder(const Statement& statement, Step& decoded);

  // Without the U of a uniform twin.
  std::string_view mnemonic() const { return mnemonic_; }
  std::string form_name() const;  // with all its modifiers that have not been taken

  bool take(std::string_view modifier);
  std::string_view take_any(std::initializer_list<std::string_view> modifiers);
  void take_all_modifiers() { modifiers_.clear(); }

  // These take the next operand, and throw InputError if it is of another kind.
  Slot destination(unsigned width = 32);
  Argument source(std::string_view prefixes = {}, unsigned width = 32);
  Argument predicate();
  Slot predicate_destination();
  Argument next(Argument::Kind kind);
  Argument any();

  // For one that the disassembler leaves out where it is idle.
  bool has(Argument::Kind kind) const { return has_more() && arguments_[next_].kind == kind; }
  bool has_more() const { return next_ < arguments_.size(); }
  Slot predicate_destination_if_any();

  void finish() const;
  [[noreturn]] void refuse() const;

  Step& step;

 private:
  [[noreturn]] void refuse_operand(std::string_view wanted) const;

  const Statement& statement_;
  std::string_view mnemonic_;
  std::vector<std::string_view> modifiers_;
  std::vector<Argument> arguments_;
  std::size_t next_ = 0;
};

// Each fills in the step, or is false for a mnemonic that is not its own.
bool decode_form(Decoder& decoder);
bool decode_arithmetic(Decoder& decoder);
bool decode_predicate_logic(Decoder& decoder);
bool decode_move(Decoder& decoder);
bool decode_vote(Decoder& decoder);

}  // namespace bitoracle::sass
