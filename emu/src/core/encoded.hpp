// How an encoding changes a case. The semantics see each operand in the low bits of a register.
#pragma once

#include <bitoracle/case_line.hpp>

namespace bitoracle {

// For a form that has machine code.
inline const Encoding& encoding_of(const CaseLine& line) {
  return encodings_of(*line.instruction)[line.encoding];
}

constexpr bool is_register(Place place) {
  return place == Place::in_register || place == Place::high_byte;
}

inline Place place_of(const CaseLine& line, std::size_t slot) {
  const std::span<const Encoding> encodings = encodings_of(*line.instruction);
  return encodings.empty() ? Place::in_register : encodings[line.encoding].places[slot];
}

inline std::size_t destination_slot(const Form& form) { return form.takes_dest ? dest_slot : 0; }

constexpr std::uint64_t swap_low_bytes(std::uint64_t bits) {
  return (bits & ~ones(16)) | (bits & 0xff) << 8 | ((bits >> 8) & 0xff);
}

// Throws InputError for a literal that the line's encoding cannot hold.
void require_encodable(const CaseLine& line);

// The line as the form's semantics and rules take it. Throws the same.
CaseLine in_low_bits(const CaseLine& line);
Inputs inputs_in_low_bits(const CaseLine& line);  // of its first lane

// From such an outcome to the line's own, or back.
Outcome as_encoded(const CaseLine& line, Outcome outcome);

// How far from a memory operand's address lies the word that an index reaches, in bytes.
std::int64_t bit_string_offset(const CaseLine& line);
bool reaches_into_bit_string(const CaseLine& line);
std::string memory_name(const CaseLine& line);  // of that word: "mem", "mem+4"

}  // namespace bitoracle
