// One x86 instruction with the values of its registers and memory, as a case.
#include <fmt/core.h>

#include "encoded.hpp"
#include "spelling/x86_line.hpp"
#include "spelling/x86_state.hpp"

namespace bitoracle::spelling {
namespace {

std::string_view memory_text(const CaseLine& line, const X86Operand& operand,
                             const X86State& state) {
  const std::int64_t offset = bit_string_offset(line);
  if (const auto text = state.memory_at(offset)) return *text;
  if (offset == 0) throw_no_value(operand.text, "mem");
  throw InputError(fmt::format(
      "the index reaches the {} bits at {} bytes from the address; give their value as {}=0x1234",
      line.instruction->form().width, offset, memory_name(line)));
}

void read_x86_value(SpelledLine& spelled, std::size_t slot, const X86Operand& operand,
                    const X86State& state) {
  const Form& form = spelled.line.instruction->form();
  std::string_view given = operand.text;
  std::uint64_t value = 0;
  if (operand.kind == X86Operand::Kind::reg) {
    given = state.text_given_for(operand.reg);
    value = state.read(operand.reg, operand.text);
    if (form.opcodes[0].fields[slot + (form.takes_dest ? 1 : 0)] == 'C') value &= 0xff;
  } else if (operand.kind == X86Operand::Kind::memory) {
    given = memory_text(spelled.line, operand, state);
    value = read_x86_number(given, form.width, "mem");
  } else {
    take_mark(given, "$");
    value = read_x86_immediate(operand, 8);
  }
  spelled.operands[slot] = {std::string(operand.text), std::string(given),
                            (value >> operand.reg.low_bit) & ones(form.width)};
  spelled.line.lanes[0][slot] = value;
}

}  // namespace

SpelledLine read_x86(const Statement& statement, X86Prefixes prefixes) {
  const auto [line, operands] = read_x86_line(statement.instruction, prefixes);
  const Form& form = line.instruction->form();
  const X86State state(statement);
  SpelledLine spelled{line, std::vector<OperandEcho>(form.operands.size())};
  // From the last, since an index may decide which word of memory is read.
  for (std::size_t slot = form.operands.size(); slot-- > 0;)
    read_x86_value(spelled, slot, operands[slot + (form.takes_dest ? 1 : 0)], state);
  const bool writes_memory = operands[0].kind == X86Operand::Kind::memory;
  Inputs& in = spelled.line.lanes[0];
  if (form.takes_dest && !writes_memory) in.dest = state.old_content(operands[0].reg);
  in.flags = state.flags();
  if (!form.only_flags)
    spelled.destination =
        writes_memory ? memory_name(spelled.line) : std::string(operands[0].reg.whole_name());
  return spelled;
}

}  // namespace bitoracle::spelling
