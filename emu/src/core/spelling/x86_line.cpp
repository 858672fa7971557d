// Intel and AT&T syntax. What each operand may be follows from its row.
#include <bitoracle/x86/family.hpp>

#include <fmt/core.h>

#include <array>

#include "spelling/x86_line.hpp"
#include "spelling/x86_state.hpp"

namespace bitoracle::spelling {
namespace {

struct X86Size {
  unsigned width;
  char suffix;
  std::string_view keyword;
};

constexpr auto x86_sizes = std::to_array<X86Size>(
    {{8, 'b', "byte"}, {16, 'w', "word"}, {32, 'l', "dword"}, {64, 'q', "qword"}});

// A disassembler names these when they have no effect on a register operand.
constexpr auto idle_prefixes =
    std::to_array<std::string_view>({"cs", "ds", "es", "fs", "gs", "ss", "rex", "addr32"});

using Kind = X86Operand::Kind;

// An address is not parsed, so a word after it would be lost.
void refuse_word_after_address(std::string_view text, char closing) {
  for (std::size_t at = text.find(closing); at != std::string_view::npos;
       at = text.find(closing, at + 1)) {
    const std::string_view after = trim(text.substr(at + 1));
    if (!after.empty() && is_name_part(after[0]) && after[0] != '.')
      throw_text_after_instruction(after);
  }
}

X86Operand read_x86_operand(std::string_view text, bool is_att) {
  refuse_word_after_address(text, is_att ? ')' : ']');
  if (text.starts_with('%') == is_att) {
    if (const auto reg = x86::find_register(text.substr(is_att ? 1 : 0)))
      return {Kind::reg, text, reg->width, *reg};
  }
  if (is_att && text.starts_with('$')) return {Kind::immediate, text};
  // In AT&T syntax a bare number or symbol is an address.
  if (is_att && (!text.starts_with('%') || text.find(':') != std::string_view::npos) &&
      !x86::find_register(text)) {
    return {Kind::memory, text};
  }
  if (!is_att) {
    std::string_view rest = text;
    const std::string first = to_lower(take_word(rest));
    const auto size = std::ranges::find(x86_sizes, first, &X86Size::keyword);
    if (size != x86_sizes.end() && !rest.empty()) return {Kind::memory, text, size->width};
    if (text.find_first_of("[:") != std::string_view::npos) return {Kind::memory, text};
    if (is_digit(text[0]) || text[0] == '-' || text[0] == '+') return {Kind::immediate, text};
  }
  throw InputError(fmt::format("{} is not a general register, a number or memory in {} syntax",
                               quote(text), is_att ? "AT&T" : "Intel"));
}

// Some form of the mnemonic, or null. All its forms have the same operands.
const Form* any_x86_form(std::string_view mnemonic, bool under_rep = false) {
  for (const Instruction& instruction : instructions()) {
    const Form& form = instruction.form();
    if (form.family != &x86::family) continue;
    // What a CPU runs in a form's place is that form without its prefix.
    const bool is_named = under_rep ? form.runs_as == mnemonic
                                    : form.mnemonic() == mnemonic || form.synonym == mnemonic;
    if (is_named && !mnemonic.empty()) return &form;
  }
  return nullptr;
}

class X86Reader {
 public:
  X86Reader(std::string_view rest, X86Prefixes prefixes) {
    const std::string_view written = take_word(rest);
    is_att_ = is_att_syntax(rest);
    read_mnemonic(written, prefixes);
    read_operands(rest);
    if (prefixes.lock &&
        !(operands_[0].kind == Kind::memory && shape_->has_bit_string && !shape_->only_flags))
      throw InputError("lock is valid only where bts, btr or btc has a memory destination");
    for (std::size_t at = 0; at < operands_.size(); ++at) require_kind_and_width(at);
    if (width_ == 0)
      throw InputError(fmt::format("{} needs a suffix or a word such as DWORD PTR", mnemonic_));
    line_ = {&find_instruction(fmt::format("{}.{}", mnemonic_, width_)), {Inputs()}};
    line_.encoding = choose_encoding();
  }

  X86Line line() const { return {line_, operands_}; }

 private:
  std::size_t first_source() const { return shape_->takes_dest ? 1 : 0; }

  // Whether some opcode has one of these letters in that field.
  bool may_be(std::size_t at, std::string_view letters) const {
    return std::ranges::any_of(shape_->opcodes, [&](const Opcode& opcode) {
      return letters.find(opcode.fields[at]) != std::string_view::npos;
    });
  }

  bool is_in_cl(std::size_t at) const { return may_be(at, "C"); }

  // Disassemblers write an immediate byte in hex, and the opcode's own 1 as it is.
  Place place_for(std::size_t at) const {
    const X86Operand& operand = operands_[at];
    if (operand.kind == Kind::reg)
      return operand.reg.low_bit != 0 ? Place::high_byte : Place::in_register;
    if (operand.kind == Kind::memory) return Place::in_memory;
    return may_be(at, "1") && (operand.text == "1" || operand.text == "$1") ? Place::one
                                                                            : Place::immediate;
  }

  unsigned choose_encoding() const {
    InputsOf<Place> places;
    for (std::size_t at = 0; at < operands_.size(); ++at)
      places[shape_->slot_of_field(at)] = place_for(at);
    const std::span<const Encoding> encodings = encodings_of(*line_.instruction);
    const auto found = std::ranges::find(encodings, places, &Encoding::places);
    if (found == encodings.end())
      throw InputError(fmt::format("{} needs one register and one memory operand", mnemonic_));
    return static_cast<unsigned>(found - encodings.begin());
  }

  void read_mnemonic(std::string_view written, X86Prefixes prefixes) {
    mnemonic_ = to_lower(written);
    if (!mnemonic_.empty() && any_x86_form(mnemonic_) == nullptr) {
      width_ = width_of_x86_suffix(mnemonic_.back());
      if (width_ != 0) mnemonic_.pop_back();
    }
    if (any_x86_form(mnemonic_) == nullptr) {
      throw InputError(fmt::format(
          "the x86 instruction {} is not in the table; `bitoracle list x86` shows those that are",
          quote(written)));
    }
    if (width_ != 0 && !is_att_) {
      throw InputError(
          fmt::format("{} is AT&T syntax, so its registers need a % in front", quote(written)));
    }
    shape_ = any_x86_form(mnemonic_, prefixes.rep);
    if (shape_ == nullptr)
      throw InputError(fmt::format("rep has no defined meaning before {}", mnemonic_));
    mnemonic_ = shape_->mnemonic();
  }

  void read_operands(std::string_view text) {
    operands_ = read_x86_operands(text);
    const std::size_t wanted = first_source() + shape_->operands.size();
    // A count may be left out: a shift or a rotate then goes by 1, and a double shift by CL.
    if (operands_.size() + 1 == wanted && is_in_cl(wanted - 1))
      operands_.push_back(read_x86_operand(wanted == 2 ? "1" : "cl", false));
    if (operands_.size() != wanted) {
      throw InputError(fmt::format("{} takes {} operand{}, not {}", mnemonic_, wanted,
                                   wanted == 1 ? "" : "s", operands_.size()));
    }
  }

  void require_kind_and_width(std::size_t at) {
    const X86Operand& operand = operands_[at];
    if (operand.kind == Kind::immediate && may_be(at, "I")) return;
    if (is_in_cl(at)) {
      if (operand.kind == Kind::reg && operand.reg.name() == "cl") return;
      throw InputError(fmt::format("the count of {} is cl or an immediate, not {}", mnemonic_,
                                   quote(operand.text)));
    }
    if (!may_be(at, "RMmVO"))
      throw InputError(
          fmt::format("{} needs an immediate in place of {}", mnemonic_, quote(operand.text)));
    if (operand.kind == Kind::immediate || (operand.kind == Kind::memory && !may_be(at, "Mm"))) {
      throw InputError(
          fmt::format("{} needs a register in place of {}", mnemonic_, quote(operand.text)));
    }
    if (width_ == 0) width_ = operand.width;
    if (operand.width != 0 && operand.width != width_) {
      throw InputError(fmt::format("{} has {} bits, but this {} works on {}", quote(operand.text),
                                   operand.width, mnemonic_, width_));
    }
  }

  bool is_att_ = false;
  std::string mnemonic_;
  unsigned width_ = 0;
  const Form* shape_ = nullptr;
  std::vector<X86Operand> operands_;  // in Intel's order
  CaseLine line_;
};

}  // namespace

std::vector<X86Operand> read_x86_operands(std::string_view text) {
  std::vector<X86Operand> operands;
  for (const std::string_view operand : split_operands(text))
    operands.push_back(read_x86_operand(operand, is_att_syntax(text)));
  if (is_att_syntax(text)) std::ranges::reverse(operands);
  return operands;
}

std::uint64_t read_x86_immediate(const X86Operand& operand, unsigned width) {
  std::string_view text = operand.text;
  const bool is_att = take_mark(text, "$");
  return read_x86_constant(text, width, "an immediate", is_att);
}

unsigned width_of_x86_suffix(char letter) {
  const auto size = std::ranges::find(x86_sizes, letter, &X86Size::suffix);
  return size == x86_sizes.end() ? 0 : size->width;
}

X86Line read_x86_line(std::string_view text, X86Prefixes prefixes) {
  return X86Reader(text, prefixes).line();
}

X86Prefixes take_x86_prefixes(std::string_view& line) {
  X86Prefixes prefixes;
  for (std::string_view rest = line;; line = rest) {
    const std::string word = to_lower(take_word(rest));
    if (word == "rep" || word == "repe" || word == "repz") {
      prefixes.rep = true;
    } else if (word == "lock") {
      prefixes.lock = true;
    } else if (std::ranges::find(idle_prefixes, word) == idle_prefixes.end()) {
      return prefixes;
    }
    take_mark(rest, ";");
  }
}

bool looks_like_x86(std::string_view line) {
  const std::string_view mnemonic = take_word(line);
  if (!is_name(mnemonic) || mnemonic.find_first_of(".%") != std::string_view::npos) return false;
  // "bsr 0x100" and "bfe %laneid, 1, 1" are case lines whose form lacks its type.
  line = line.substr(0, line.find('#'));
  return line.find_first_of("[$") != std::string_view::npos ||
         any_word(line, [](std::string_view word) {
           remove_prefix(word, "%");
           return x86::find_register(word).has_value() || to_lower(word) == "ptr";
         });
}

bool is_x86_mnemonic(std::string_view word) {
  return any_x86_form(word) != nullptr ||
         (!word.empty() && width_of_x86_suffix(word.back()) != 0 &&
          any_x86_form(word.substr(0, word.size() - 1)) != nullptr);
}

// In AT&T syntax it parts two instructions, and the second must not be dropped in silence.
Semicolon x86_semicolon(std::string_view line) {
  const bool is_att = line.find('%') < line.find(';');
  return is_att ? Semicolon::ends_statement : Semicolon::starts_comment;
}

}  // namespace bitoracle::spelling
