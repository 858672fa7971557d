#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include <bit>
#include <charconv>

#include "program/llvm/text.hpp"
#include "spelling/statement.hpp"
#include "text/number.hpp"

namespace bitoracle::program {
namespace {

using spelling::is_digit;

std::uint64_t rounded_up(std::uint64_t size, std::uint64_t step) {
  return (size + step - 1) / step * step;
}

bool is_integer_type(std::string_view word) {
  return word.size() > 1 && word[0] == 'i' && std::ranges::all_of(word.substr(1), is_digit);
}

// 0 for any other word.
unsigned bytes_of_floating_type(std::string_view word) {
  return word == "half" || word == "bfloat"      ? 2
         : word == "float"                       ? 4
         : word == "double"                      ? 8
         : word == "fp128" || word == "x86_fp80" ? 16
                                                 : 0;
}

}  // namespace

unsigned IrType::scalar_width() const {
  if (width == 0 || width > 64)
    throw InputError(fmt::format("the type {} is not modelled", quote(text)));
  return width;
}

std::string_view IrCursor::token() {
  rest_ = trim(rest_);
  if (rest_.empty()) return {};
  const auto is_part = [](char c) { return (spelling::is_name_part(c) && c != '%') || c == '-'; };
  const char first = rest_[0];
  const bool has_sigil = first == '%' || first == '@' || first == '!' || first == '#';
  std::size_t length = has_sigil || rest_.starts_with("c\"") ? 1 : 0;
  if (rest_.substr(length).starts_with('"')) {
    length = std::min(rest_.find('"', length + 1), rest_.size() - 1) + 1;
  } else {
    while (length < rest_.size() && is_part(rest_[length])) ++length;
  }
  const std::string_view found = rest_.substr(0, std::max<std::size_t>(length, 1));
  rest_.remove_prefix(found.size());
  return found;
}

bool IrCursor::take(std::string_view wanted) { return peek() == wanted && !token().empty(); }

bool IrCursor::skip_past(std::string_view wanted) {
  while (!take(wanted)) {
    if (token().empty()) return false;
  }
  return true;
}

void IrCursor::expect(std::string_view wanted) {
  if (!take(wanted))
    throw InputError(fmt::format("the IR at {} is not modelled", quote(trim(rest_))));
}

std::uint64_t IrCursor::number() {
  const std::string_view word = token();
  return word == "true" || word == "false" ? word == "true"
                                           : parse_number(word).bits(64, "a constant");
}

void IrCursor::skip_brackets() {
  for (std::size_t depth = 1; depth > 0 && !peek().empty();) {
    const std::string_view word = token();
    depth = word == "(" ? depth + 1 : word == ")" ? depth - 1 : depth;
  }
}

bool IrCursor::at_type() const {
  const std::string_view word = peek();
  return is_integer_type(word) || bytes_of_floating_type(word) != 0 || word == "ptr" ||
         word == "void" || word == "metadata" || word.substr(0, 1).find_first_of("%[{<") == 0;
}

std::vector<std::string_view> IrCursor::attributes() {
  constexpr auto values = std::to_array<std::string_view>(
      {"true", "false", "null", "undef", "poison", "zeroinitializer", "getelementptr", "bitcast",
       "ptrtoint", "inttoptr", "asm"});
  std::vector<std::string_view> words;
  for (std::string_view word = peek();
       spelling::is_name(word) && !at_type() && std::ranges::count(values, word) == 0;
       word = peek()) {
    words.push_back(token());
    if (take("(")) {
      skip_brackets();
    } else if (word == "align") {
      token();
    }
  }
  return words;
}

IrType IrCursor::aggregate(std::string_view opening, unsigned depth) {
  constexpr std::uint64_t huge = std::uint64_t{1} << 30;
  IrType made;
  const bool is_packed = opening == "<" && take("{");
  if (opening != "{" && !is_packed) {
    const std::uint64_t count = std::min(number(), huge);
    expect("x");
    const IrType& element = made.members.emplace_back(type(depth + 1));
    expect(opening == "[" ? "]" : ">");
    made.kind = opening == "[" ? IrType::Kind::array : IrType::Kind::other;
    made.size = std::min(count * element.size, huge);
    made.alignment = opening == "[" ? element.alignment : std::bit_ceil(made.size);
    return made;
  }
  made.kind = IrType::Kind::structure;
  for (; !take("}"); take(",")) {
    const IrType& member = made.members.emplace_back(type(depth + 1));
    const std::uint64_t alignment = is_packed ? 1 : member.alignment;
    made.size = made.offsets.emplace_back(rounded_up(made.size, alignment)) + member.size;
    made.alignment = std::max(made.alignment, alignment);
  }
  if (is_packed) expect(">");
  made.size = std::min(rounded_up(made.size, made.alignment), huge);
  return made;
}

IrType IrCursor::type(unsigned depth) {
  if (!at_type() || depth > 16)
    throw InputError(fmt::format("the type at {} is not modelled", quote(trim(rest_))));
  const char* const start = trim(rest_).data();
  const std::string_view word = token();
  IrType made;
  if (is_integer_type(word)) {
    made.kind = IrType::Kind::integer;
    made.width = static_cast<unsigned>(parse_number(word.substr(1)).bits(16, "a width"));
    made.size = made.alignment = std::bit_ceil((made.width + 7) / 8);
  } else if (word == "[" || word == "{" || word == "<") {
    made = aggregate(word, depth);
  } else if (const auto named = module_.definitions.find(word);
             named != module_.definitions.end() && peek() != "*") {
    IrCursor definition(module_, named->second);
    definition.expect("type");
    made = definition.type(depth + 1);
  } else {
    made.size = bytes_of_floating_type(word);
    made.alignment = std::max<std::uint64_t>(made.size, 1);
  }
  // A function's type stands for its result's.
  for (bool points = word == "ptr";; points = false) {
    if (points || take("*")) {
      made = {IrType::Kind::pointer, {}, 64, 8, 8};
    } else if (take("(")) {
      skip_brackets();
    } else {
      break;
    }
  }
  made.text = trim({start, rest_.data()});
  return made;
}

void IrCursor::constant(const IrType& of, std::vector<std::uint8_t>& bytes, std::uint64_t offset) {
  const auto put = [&](std::uint64_t at, std::uint64_t byte) {
    if (offset + at < bytes.size()) bytes[offset + at] = static_cast<std::uint8_t>(byte);
  };
  if (take("zeroinitializer") || take("undef")) return;  // which is how clang pads
  if (peek().starts_with("c\"")) {
    std::string_view text = token().substr(2);
    for (std::uint64_t at = 0; text.size() > 1; ++at) {
      unsigned byte = static_cast<unsigned char>(text[0]);
      const bool is_hex = text[0] == '\\' && text.size() > 3 && text[1] != '\\';
      if (is_hex) std::from_chars(text.data() + 1, text.data() + 3, byte, 16);
      put(at, byte);
      text.remove_prefix(is_hex ? 3 : text[0] == '\\' ? 2 : 1);
    }
  } else if (of.kind == IrType::Kind::array || of.kind == IrType::Kind::structure) {
    const bool is_array = of.kind == IrType::Kind::array;
    const bool is_packed = take("<");
    expect(is_array ? "[" : "{");
    for (std::size_t at = 0; !take(is_array ? "]" : "}"); ++at, take(",")) {
      const IrType member = type();
      if (!is_array && at >= of.offsets.size()) expect("}");
      constant(member, bytes, offset + (is_array ? at * member.size : of.offsets[at]));
    }
    if (is_packed) expect(">");
  } else {
    if (of.kind != IrType::Kind::integer)
      throw InputError(fmt::format("a table of {} is not modelled", quote(of.text)));
    const unsigned width = of.scalar_width();
    const std::uint64_t bits = number();
    for (unsigned at = 0; 8 * at < width; ++at) put(at, bits >> (8 * at));
  }
}

}  // namespace bitoracle::program
