// In Intel syntax a semicolon starts a comment, but people also put one between instructions.
#include <fmt/core.h>

#include "spelling/readers.hpp"
#include "spelling/x86_state.hpp"

namespace bitoracle::spelling {
namespace {

// Common mnemonics beyond the table. With two operands, a mnemonic need not be known.
constexpr std::string_view stand_alone =
    "cbtw cbw cdq cdqe cwtd clc cld cltd cltq cmc cmpsb cmpsd cmpsq cmpsw cpuid cqo cqto cwd cwde "
    "cwtl "
    "endbr32 endbr64 hlt int3 iret lahf leave lfence lodsb lodsd lodsq lodsw mfence movsb movsd "
    "movsq movsw nop pause popa popad popf popfd pusha pushad pushf pushfd rdtsc rdtscp ret retf "
    "retn sahf scasb scasd scasq scasw sfence stc std stosb stosd stosq stosw syscall sysenter ud2 "
    "vzeroall vzeroupper xgetbv xlat";
constexpr std::string_view take_a_place =
    "adc add and clflush cmp cmpxchg8b cmpxchg16b dec div idiv imul inc lea mov movabs "
    "movsx movzx mul neg nop not or pop prefetchnta prefetcht0 push rdrand rdseed "
    "sbb sub test xchg xor";
constexpr std::string_view take_a_number = "enter int push ret retf retn";
constexpr std::string_view take_a_label = "call jcxz jecxz jmp jrcxz loop loope loopne";
constexpr std::string_view conditions =
    "a ae b be c e g ge l le na nae nb nbe nc ne ng nge nl nle no np ns nz o p pe po s z";

// With or without a size suffix.
bool is_mnemonic_in(std::string_view word, std::string_view list) {
  return lists(list, word) || (word.find_last_of("bwlq") == word.size() - 1 &&
                               lists(list, word.substr(0, word.size() - 1)));
}

bool is_conditional(std::string_view word, std::string_view stem) {
  return remove_prefix(word, stem) && lists(conditions, word);
}

bool is_vector_register(std::string_view operand) {
  remove_prefix(operand, "%");
  for (const std::string_view kind : {"xmm", "ymm", "zmm", "mm", "k"}) {
    if (remove_prefix(operand, kind)) return !operand.empty() && is_digit(operand[0]);
  }
  return false;
}

// A register or memory.
bool is_place(std::string_view operand) {
  remove_prefix(operand, "%");
  if (x86::find_register(operand) || is_vector_register(operand)) return true;
  const std::size_t open = operand.find_first_of("[(");
  if (open == std::string_view::npos || !(operand.ends_with(']') || operand.ends_with(')')))
    return false;
  if (operand[open] == '(') return operand.substr(open).starts_with("(%");
  std::string_view before = operand.substr(0, open);
  return before.find(' ') == std::string_view::npos ||
         lists("byte word dword qword xmmword ymmword zmmword", take_word(before));
}

bool is_single_word(std::string_view text) { return !take_word(text).empty() && text.empty(); }

bool is_immediate(std::string_view operand) {
  remove_prefix(operand, "$");
  remove_prefix(operand, "-");
  return is_single_word(operand) && is_digit(operand[0]);
}

// Unlike split_operands, this takes any prose.
std::vector<std::string_view> loose_operands(std::string_view text) {
  std::vector<std::string_view> operands;
  std::size_t start = 0;
  bool in_brackets = false;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == ',' && !in_brackets)) {
      operands.push_back(trim(text.substr(start, at - start)));
      start = at + 1;
    } else if (text[at] == '(' || text[at] == ')') {
      in_brackets = text[at] == '(';
    }
  }
  return operands;
}

bool reads_as_x86(std::string_view text) {
  take_x86_prefixes(text);
  const std::string_view word = take_word(text);
  if (!is_name(word)) return false;
  if (text.empty()) return is_mnemonic_in(word, stand_alone);
  if (is_mnemonic_in(word, take_a_label) || is_conditional(word, "j")) {
    take_mark(text, "short ");
    take_mark(text, "*");
    return is_single_word(trim(text.substr(0, text.find_first_of("<@")))) || is_place(text);
  }
  if (is_mnemonic_in(word, take_a_number) && is_immediate(text)) return true;
  const std::vector<std::string_view> operands = loose_operands(text);
  if (std::ranges::none_of(operands, is_place)) return false;
  if (is_x86_mnemonic(word) || is_mnemonic_in(word, take_a_place) || is_conditional(word, "set") ||
      is_conditional(word, "cmov")) {
    return true;
  }
  // "clobbers eax" and "uses eax, ebx" are prose.
  const bool may_be_verb =
      word.ends_with('s') && std::ranges::none_of(operands, is_vector_register);
  const auto is_operand = [](std::string_view operand) {
    return is_place(operand) || is_immediate(operand);
  };
  return operands.size() > 1 && !may_be_verb && std::ranges::all_of(operands, is_operand);
}

}  // namespace

bool reads_as_x86_instruction(std::string_view text) {
  const std::string lower = to_lower(without_location(text));
  std::string_view rest = lower;
  const std::string_view word = take_word(rest);
  const auto is_named = [&](const Instruction& one) { return one.form().name == word; };
  const bool is_form = !rest.empty() && std::ranges::any_of(instructions(), is_named);
  return is_form || (!find_cuda_call(lower).empty() && lower.ends_with(')')) || reads_as_x86(lower);
}

std::string_view x86_text_of(std::string_view line) {
  line = trim(line);
  const bool is_heading =
      line.ends_with(">:") || line.starts_with("Dump of assembler code") ||
      line.starts_with("End of assembler dump") || line.starts_with("Disassembly of section") ||
      line.find("file format ") != std::string_view::npos ||
      // Compiler Explorer's "f(unsigned int):", and lldb's "a.out`f:".
      (line.ends_with(':') && line.find_first_of(";?") == std::string_view::npos);
  const std::string_view code = trim(line.substr(0, line.find(';')));
  const bool is_masm_heading =
      code.ends_with(" PROC") || code.ends_with("\tPROC") || code.ends_with(" ENDP") ||
      code.ends_with("\tENDP") ||
      (code.find("$ = ") != std::string_view::npos && code.find(' ') == code.find("$ = ") + 1);
  if (is_heading || is_masm_heading) return {};
  // WinDbg's address has a backtick, and its bytes are one word.
  const auto is_hex = [](char c) { return is_hex_digit(c) || c == '`'; };
  if (line.size() > 17 && line[8] == '`' && std::ranges::all_of(line.substr(0, 17), is_hex)) {
    line = trim(line.substr(17));
    take_word(line);
    return line;
  }
  const std::string_view text = without_location(line);
  return text.size() == 2 && std::ranges::all_of(text, is_hex_digit) && text != line ? "" : text;
}

void refuse_second_x86_instruction(std::string_view line) {
  constexpr std::string_view breaks = ";\n\r";
  line = line.substr(0, std::min(line.find('#'), line.find("//")));
  for (std::size_t at = line.find_first_of(breaks); at != std::string_view::npos;
       at = line.find_first_of(breaks)) {
    line.remove_prefix(at + 1);
    std::string_view part = line.substr(0, line.find_first_of(breaks));
    part = trim(part.substr(0, std::min(find_assignment(part), part.find("->"))));
    while (part.ends_with(',')) part = trim(part.substr(0, part.size() - 1));
    if (reads_as_x86_instruction(part)) {
      throw InputError(
          fmt::format("{} reads as a second instruction, and a line can have only one; "
                      "if it is a comment, put # before it",
                      quote(part)));
    }
  }
}

}  // namespace bitoracle::spelling
