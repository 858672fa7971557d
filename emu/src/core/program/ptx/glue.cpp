// The integer instructions that compilers put between the table's forms.
#include <fmt/core.h>

#include "program/ptx/frame.hpp"

namespace bitoracle::program {
namespace {

using spelling::IntegerType;

class PtxGlue {
 public:
  PtxGlue(PtxFrame& frame, Modifiers& modifiers, IntegerType type)
      : frame_(frame), modifiers_(modifiers), width_(type.width), is_signed_(type.is_signed) {}

  bool run(std::string_view name) {
    if (name == "mov") return modifiers_.all_taken() && move();
    if (name == "cvta") return convert_address();
    if (name == "cvt") return convert();
    if (name == "setp") return compare();
    if (name == "dp4a" || name == "dp2a") return dot_product(name == "dp4a" ? 4 : 2);
    if (name == "mul" || name == "mad") return multiply(name == "mad");
    if (!modifiers_.all_taken()) return false;
    if (name == "selp") {
      frame_.require_operands(4);
      const Bits a = source(1);
      const Bits b = source(2);
      return give(select(frame_.read_predicate(frame_.operand(3)), a, b));
    }
    return one_source(name) || two_sources(name);
  }

 private:
  Bits source(std::size_t index) { return frame_.read(frame_.operand(index), width_).bits; }

  bool give(const Bits& bits) {
    frame_.write(frame_.operand(0), {bits, width_});
    return true;
  }

  bool is_among(std::string_view name, std::initializer_list<std::string_view> names,
                std::size_t operands) {
    if (std::ranges::count(names, name) == 0) return false;
    frame_.require_operands(operands);
    return true;
  }

  bool one_source(std::string_view name) {
    if (!is_among(name, {"not", "cnot", "neg", "abs"}, 2)) return false;
    const Bits a = source(1);
    if (name == "not" || name == "cnot") return give(name == "not" ? ~a : is_zero(a) & 1);
    return is_signed_ && give(name == "neg" ? 0 - a : select(is_negative(a, width_), 0 - a, a));
  }

  bool two_sources(std::string_view name) {
    if (!is_among(name, {"and", "or", "xor", "add", "sub", "min", "max", "div", "rem"}, 3))
      return false;
    const Bits a = source(1);
    const Bits b = source(2);
    if (name == "and" || name == "or" || name == "xor")
      return give(name == "and" ? a & b : name == "or" ? a | b : a ^ b);
    if (width_ == 1) return false;
    if (name == "add" || name == "sub") return give(name == "add" ? a + b : a - b);
    if (name == "min") return give(select(is_below(a, b, width_, is_signed_), a, b));
    if (name == "max") return give(select(is_below(a, b, width_, is_signed_), b, a));
    const Op op = name == "div" ? Op::divide : Op::remainder;
    return give(frame_.machine().undefined_if(
        is_zero(b) | overflows(op, a, b, width_, is_signed_), divided(op, a, b, width_, is_signed_),
        width_, "PTX gives no value for a division by 0, or for one that overflows"));
  }

  bool multiply(bool adds) {
    const std::string_view part = modifiers_.take_any({"lo", "hi", "wide"});
    if (part.empty() || width_ == 1 || (part == "wide" && width_ == 64) || !modifiers_.all_taken())
      return false;
    frame_.require_operands(adds ? 4 : 3);
    const Bits a = source(1);
    const Bits b = source(2);
    const Bits bits = part == "hi"   ? high_product(a, b, width_, is_signed_)
                      : part == "lo" ? product(a, b, width_)
                                     : product(extend(a, width_, is_signed_),
                                               extend(b, width_, is_signed_), 2 * width_);
    if (part == "wide") width_ *= 2;
    return give(adds ? bits + source(3) : bits);
  }

  // c plus the products of a's parts with bytes of b.
  bool dot_product(unsigned parts) {
    const auto first = modifiers_.take_type();
    const std::string_view half = modifiers_.take_any({"lo", "hi"});
    if (!first || first->width != 32 || width_ != 32 || half.empty() != (parts == 4) ||
        !modifiers_.all_taken())
      return false;
    frame_.require_operands(4);
    const Bits a = source(1);
    const Bits b = source(2) >> (half == "hi" ? 16 : 0);
    Bits sum = source(3);
    for (std::uint64_t at = 0; at < parts; ++at) {
      const unsigned part = 32 / parts;
      sum = sum + product(extend(low(a >> (at * part), part), part, first->is_signed),
                          extend(low(b >> (8 * at), 8), 8, is_signed_), 32);
    }
    return give(sum);
  }

  // Either side may be a list of parts, the lowest first.
  bool move() {
    frame_.require_operands(2);
    const std::vector<std::string_view> to = elements_of(frame_.operand(0));
    const std::vector<std::string_view> from = elements_of(frame_.operand(1));
    const auto part_width = [&](std::size_t parts) {
      if (parts != 1 && ((parts != 2 && parts != 4) || width_ / parts < 8))
        throw InputError(fmt::format("mov cannot cut {} bits into {} parts", width_, parts));
      return width_ / static_cast<unsigned>(parts);
    };
    const unsigned read = part_width(from.size());
    const unsigned written = part_width(to.size());
    Bits bits;
    for (std::size_t at = 0; at < from.size(); ++at)
      bits = bits | (frame_.read(from[at], read).bits << (at * read));
    for (std::size_t at = 0; at < to.size(); ++at)
      frame_.write(to[at], {bits >> (at * written), written});
    return true;
  }

  // All spaces share one range of addresses here.
  bool convert_address() {
    modifiers_.take("to");
    modifiers_.take_any({"global", "local", "const", "shared", "param"});
    return modifiers_.all_taken() && move();
  }

  bool convert() {
    const auto to = modifiers_.take_type(true);
    const bool saturates = modifiers_.take("sat");
    if (!to || to->width == 1 || width_ == 1 || !modifiers_.all_taken()) return false;
    frame_.require_operands(2);
    Bits bits = extend(frame_.read(frame_.operand(1), width_, true).bits, width_, is_signed_);
    if (saturates) {
      const std::uint64_t most = ones(to->width - (to->is_signed ? 1 : 0));
      const std::uint64_t least = to->is_signed ? ~most : 0;
      const Bits negative = is_signed_ ? is_negative(bits, 64) : 0;
      bits = select(negative, select(is_below(bits, least, 64, true), least, bits),
                    minimum(bits, most));
    }
    frame_.write(frame_.operand(0), {bits, to->width}, to->is_signed);
    return true;
  }

  bool compare() {
    const std::string_view how =
        modifiers_.take_any({"eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs"});
    const std::string_view joined = modifiers_.take_any({"and", "or", "xor"});
    const bool only_unsigned = how == "lo" || how == "ls" || how == "hi" || how == "hs";
    if (how.empty() || width_ == 1 || (only_unsigned && is_signed_) || !modifiers_.all_taken())
      return false;
    frame_.require_operands(joined.empty() ? 3 : 4);
    const Bits a = source(1);
    const Bits b = source(2);
    const Bits holds = how == "eq"                  ? is_equal(a, b)
                       : how == "ne"                ? ~is_equal(a, b)
                       : how == "lt" || how == "lo" ? is_below(a, b, width_, is_signed_)
                       : how == "gt" || how == "hi" ? is_below(b, a, width_, is_signed_)
                       : how == "ge" || how == "hs" ? ~is_below(a, b, width_, is_signed_)
                                                    : ~is_below(b, a, width_, is_signed_);
    const Bits other = joined.empty() ? 0 : frame_.read_predicate(frame_.operand(3));
    const auto write = [&](std::string_view predicate, const Bits& bit) {
      frame_.write(trim(predicate), {joined == "and"   ? bit & other
                                     : joined == "xor" ? bit ^ other
                                                       : bit | other,
                                     1});
    };
    const std::string_view pair = frame_.operand(0);
    const std::size_t bar = pair.find('|');
    write(pair.substr(0, bar), holds);
    if (bar != std::string_view::npos) write(pair.substr(bar + 1), ~holds);
    return true;
  }

  PtxFrame& frame_;
  Modifiers& modifiers_;
  unsigned width_;
  bool is_signed_;
};

}  // namespace

Modifiers::Modifiers(std::string_view opcode) : mnemonic_(opcode.substr(0, opcode.find('.'))) {
  for (opcode.remove_prefix(mnemonic_.size()); !opcode.empty();
       opcode.remove_prefix(words_.back().size() + 1))
    words_.push_back(opcode.substr(1, opcode.find('.', 1) - 1));
}

bool Modifiers::take(std::string_view word) {
  const auto found = std::ranges::find(words_, word);
  if (found == words_.end()) return false;
  words_.erase(found);
  return true;
}

std::string_view Modifiers::take_any(std::initializer_list<std::string_view> words) {
  const auto found = std::ranges::find_if(words, [&](std::string_view word) { return take(word); });
  return found == words.end() ? "" : *found;
}

std::optional<IntegerType> Modifiers::take_type(bool only_moves) {
  if (words_.empty()) return std::nullopt;
  const auto type = find_ptx_type(words_.back());
  if (!type || (!only_moves && (type->width == 8 || is_floating_type(words_.back()))))
    return std::nullopt;
  words_.pop_back();
  return type;
}

bool Modifiers::has_floating_type() const { return std::ranges::any_of(words_, is_floating_type); }

bool run_ptx_glue(PtxFrame& frame, Modifiers modifiers) {
  const std::string_view name = modifiers.mnemonic();
  if (name == "cvt" && modifiers.has_floating_type()) return false;
  const auto type = modifiers.take_type(name == "mov" || name == "cvt" || name == "selp");
  return type && PtxGlue(frame, modifiers, *type).run(name);
}

}  // namespace bitoracle::program
