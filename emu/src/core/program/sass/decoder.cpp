#include "program/sass/decoder.hpp"

#include <bitoracle/sass/family.hpp>

#include <fmt/format.h>

#include "spelling/statement.hpp"
#include "text/number.hpp"

namespace bitoracle::sass {

Decoder::Decoder(const Statement& statement, Step& decoded)
    : step(decoded), statement_(statement), mnemonic_(statement.mnemonic()) {
  for (std::string_view rest = std::string_view(statement.opcode).substr(mnemonic_.size());
       !rest.empty(); rest.remove_prefix(modifiers_.back().size() + 1))
    modifiers_.push_back(rest.substr(1, rest.find('.', 1) - 1));
  remove_prefix(mnemonic_, "u");
  for (const std::string& operand : statement.operands)
    arguments_.push_back(parse_argument(operand));
}

std::string Decoder::form_name() const {
  std::string name = std::string(family.prefix).append(mnemonic_);
  for (const std::string_view modifier : modifiers_) append(name, ".", modifier);
  return to_lower(name);
}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::string_view Decoder::take_any(std::initializer_list<std::string_view> modifiers) {
  for (const std::string_view modifier : modifiers) {
    if (take(modifier)) return modifier;
  }
  return {};
}

Argument Decoder::any() {
  if (!has_more()) refuse_operand("another operand");
  return arguments_[next_++];
}

Argument Decoder::next(Argument::Kind kind) {
  if (!has(kind)) {
    refuse_operand(std::array{"another kind", "a register", "a predicate", "a number", "a constant",
                              "an address"}
                       .at(static_cast<unsigned>(kind)));
  }
  return any();
}

Slot Decoder::destination(unsigned width) {
  if (has_more() && (arguments_[next_].prefix != 0 || !arguments_[next_].suffix.empty()))
    refuse_operand("a plain register");
  const Slot slot = next(Argument::Kind::reg).slot;
  if (slot != zero_register) step.destination = {slot, width};
  return slot;
}

Argument Decoder::source(std::string_view prefixes, unsigned width) {
  using enum Argument::Kind;
  if (!has(reg) && !has(number) && !has(constant))
    refuse_operand("a register, a number or a constant");
  Argument& source = arguments_[next_];
  if ((source.prefix != 0 && prefixes.find(source.prefix) == std::string_view::npos) ||
      (!source.suffix.empty() && (width != 64 || source.suffix != "64")))
    refuse_operand("it without that modifier");
  if (source.kind == number) source.number = parse_number(source.text).bits(width, "the operand");
  return any();
}

Argument Decoder::predicate() {
  if (has_more() && arguments_[next_].prefix != 0 && arguments_[next_].prefix != '!')
    refuse_operand("a predicate");
  const bool is_sign = has(Argument::Kind::reg) && arguments_[next_].suffix == "SIGN";
  return is_sign ? any() : next(Argument::Kind::predicate);
}

Slot Decoder::predicate_destination() {
  if (has_more() && arguments_[next_].prefix != 0) refuse_operand("a plain predicate");
  const Slot slot = next(Argument::Kind::predicate).slot;
  if (slot != true_predicate && step.destination.width == 0) step.destination = {slot, 1};
  return slot;
}

Slot Decoder::predicate_destination_if_any() {
  return has(Argument::Kind::predicate) ? predicate_destination() : true_predicate;
}

void Decoder::finish() const {
  if (!modifiers_.empty()) refuse();
  if (has_more()) refuse_operand("no more");
}

void Decoder::refuse() const {
  throw InputError(
      fmt::format("the SASS instruction {} is not modelled", quote(statement_.opcode)));
}

void Decoder::refuse_operand(std::string_view wanted) const {
  if (has(Argument::Kind::other) && arguments_[next_].text.find('(') != std::string::npos)
    throw InputError(quote(arguments_[next_].text) +
                     " is a jump table, or data that the listing lacks, and is not modelled");
  throw InputError(fmt::format("as operand {} of {}, expected {}, found {}", next_ + 1,
                               quote(statement_.opcode), wanted,
                               has_more() ? quote(statement_.operands[next_]) : "none"));
}

}  // namespace bitoracle::sass
