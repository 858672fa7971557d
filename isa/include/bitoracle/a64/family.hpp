// The AArch64 family: its registers, and where an instruction word has their numbers.
#pragma once

#include <bitoracle/detail/function.hpp>

namespace bitoracle::a64 {

// The letters of an opcode's fields:
//   D N M  X or W registers, as the size has it      n    a W register at either size
//   r s    immr and imms themselves                  x y  lsb and width of a field that is
//   extracted
//                                                    i j  the same of one that is inserted
constexpr std::uint32_t encode(const Form& form, const WordFields& fields) {
  const Opcode& opcode = form.opcodes[0];
  std::uint32_t word = opcode.code;
  for (std::size_t at = 0; at < opcode.fields.size(); ++at) {
    const unsigned value = fields[form.slot_of_field(at)];
    // clang-format off
    switch (opcode.fields[at]) {
      case 'D': word |= value; break;
      case 'N': case 'n': word |= value << 5; break;
      case 'M': case 'r': case 'x': word |= value << 16; break;
      case 'i': word |= (0 - value) % form.width << 16; break;
      case 's': word |= value << 10; break;
      case 'y': word |= (fields[at - 2] + value - 1) << 10; break;
      default: word |= (value - 1) << 10;
    }
    // clang-format on
  }
  return word;
}

constexpr WordFields decode(const Form& form, std::uint32_t word) {
  const unsigned immr = (word >> 16) & 63;
  const unsigned imms = (word >> 10) & 63;
  const std::string_view letters = form.opcodes[0].fields;
  WordFields fields;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    unsigned& value = fields[form.slot_of_field(at)];
    // clang-format off
    switch (letters[at]) {
      case 'D': value = word & 31; break;
      case 'N': case 'n': value = (word >> 5) & 31; break;
      case 'M': value = immr & 31; break;
      case 'r': case 'x': value = immr; break;
      case 'i': value = (0 - immr) % form.width; break;
      case 's': value = imms; break;
      case 'y': value = imms + 1 - immr; break;
      default: value = imms + 1;
    }
    // clang-format on
  }
  return fields;
}

inline constexpr WordCode word_code{encode, decode, 31, 31, {"nzcv", 0xf0000000}};

inline constexpr Family family{.name = "a64",
                               .prefix = "a64.",
                               .manual = "Arm A64 Instruction Set Architecture (DDI 0602)",
                               .base = "AArch64",
                               .remark =
                                   "A form at 32 bits reads W registers, and clears the upper half "
                                   "of its destination. None reads or writes NZCV.",
                               .register_width = 64,
                               .backend = "a64",
                               .word_code = &word_code};

template <unsigned Width>
concept Size = Width == 32 || Width == 64;

// The opcode is that of the 32-bit form. A bit field's or extr's has one more bit set at 64.
constexpr Form a64_form(Opcode opcode, Form form) {
  if (form.width == 64) opcode.code |= (opcode.code >> 24 & 0x1f) == 0x13 ? 0x80400000 : 0x80000000;
  form.family = &family;
  form.result_width = family.register_width;
  form.takes_dest = true;
  form.opcodes = {opcode};
  return form;
}

template <unsigned Width, Word W>
BITORACLE_FN OutcomeOf<W> written(W value, Like<W> is_encodable = ones(64)) {
  return result<64>(value & ones(Width), is_encodable);
}

}  // namespace bitoracle::a64
