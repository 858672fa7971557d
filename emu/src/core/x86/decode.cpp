#include "x86/decode.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "x86/assemble.hpp"

namespace bitoracle::x86 {
namespace {

// What the bytes hold in each field, whatever the instruction.
class Fields {
 public:
  explicit Fields(std::span<const std::uint8_t> bytes) : rest_(bytes) {
    unsigned byte = next();
    while (byte == 0x66 || byte == 0xf2 || byte == 0xf3) byte = next();
    unsigned high_bits = 0;
    if (byte == 0xc4) {
      high_bits = 7 - (next() >> 5);
      vvvv = 15 - ((next() >> 3) & 15);
      byte = next();
    } else {
      if (byte >> 4 == 4) high_bits = std::exchange(byte, next()) & 7;
      if (byte == 0x0f && ((byte = next()) == 0x38 || byte == 0x3a)) byte = next();
    }
    opcode = byte;
    in_opcode = (high_bits & 1) << 3 | (opcode & 7);
    const unsigned modrm = next();
    reg = (high_bits >> 2) << 3 | ((modrm >> 3) & 7);
    rm = at.base = (high_bits & 1) << 3 | (modrm & 7);
    if (modrm >> 6 != 3) read_address(modrm, high_bits);
    immediate = next();
  }

  unsigned opcode = 0, reg = 0, rm = 0, vvvv = 0, in_opcode = 0, immediate = 0;
  Placement at;

 private:
  // 0 past the end.
  unsigned next() {
    if (rest_.empty()) return 0;
    return std::exchange(rest_, rest_.subspan(1)).front();
  }

  void read_address(unsigned modrm, unsigned high_bits) {
    if ((modrm & 7) == 4) {
      const unsigned sib = next();
      at.base = (high_bits & 1) << 3 | (sib & 7);
      at.index = (high_bits & 2) << 2 | ((sib >> 3) & 7);
      at.scale_bits = sib >> 6;
    }
    const unsigned mod = modrm >> 6;
    std::uint32_t bits = 0;
    for (unsigned byte = 0; byte < mod * mod; ++byte) bits |= next() << (8 * byte);
    at.displacement =
        mod == 1 ? static_cast<std::int32_t>(bits ^ 0x80) - 0x80 : static_cast<std::int32_t>(bits);
  }

  std::span<const std::uint8_t> rest_;
};

// By the top five bits of the opcode's last byte, since the others may name a register.
const std::multimap<unsigned, Decoded>& encodings_by_opcode() {
  static const auto all = [] {
    std::multimap<unsigned, Decoded> found;
    for (const Instruction& instruction : instructions()) {
      if (instruction.form().family->word_code != nullptr) continue;
      unsigned index = 0;
      for (const Encoding& encoding : encodings_of(instruction))
        found.insert({encoding.opcode->code & 0xf8, {&instruction, index++, {}}});
    }
    return found;
  }();
  return all;
}

}  // namespace

std::optional<Decoded> decode(std::span<const std::uint8_t> bytes) {
  const Fields fields(bytes);
  const auto [first, last] = encodings_by_opcode().equal_range(fields.opcode & 0xf8);
  for (auto candidate = first; candidate != last; ++candidate) {
    Decoded guess{candidate->second.instruction, candidate->second.encoding, fields.at};
    const Form& form = guess.instruction->form();
    const Encoding& encoding = encodings_of(*guess.instruction)[guess.encoding];
    const Opcode& opcode = *encoding.opcode;
    if (opcode.fields != "O" && (opcode.code & 0xff) != fields.opcode) continue;
    // The shifts share their opcodes, and assembling each of them would be slow.
    if (opcode.fields.starts_with('M') && opcode.fields.find('R') == std::string_view::npos &&
        opcode.digit != (fields.reg & 7))
      continue;
    for (std::size_t field = 0; field < opcode.fields.size(); ++field) {
      const std::size_t slot = form.slot_of_field(field);
      const char letter = opcode.fields[field];
      guess.placement.numbers[slot] = letter == 'R'                               ? fields.reg
                                      : letter == 'V'                             ? fields.vvvv
                                      : letter == 'O'                             ? fields.in_opcode
                                      : letter == 'I'                             ? fields.immediate
                                      : letter == 'C'                             ? count_register
                                      : encoding.places[slot] == Place::high_byte ? fields.rm & 3
                                                                                  : fields.rm;
    }
    if (std::ranges::equal(Assembler(form, opcode, encoding.places, guess.placement).bytes(),
                           bytes))
      return guess;
  }
  return std::nullopt;
}

}  // namespace bitoracle::x86
