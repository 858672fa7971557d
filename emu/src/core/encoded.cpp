#include "encoded.hpp"

#include <fmt/core.h>

#include <bit>

#include "fit.hpp"

namespace bitoracle {

unsigned CaseLine::result_width() const {
  const Form& form = instruction->form();
  const bool in_memory =
      encoding != 0 && place_of(*this, destination_slot(form)) == Place::in_memory;
  return in_memory ? form.width : form.result_width;
}

void require_encodable(const CaseLine& line) {
  const Form& form = line.instruction->form();
  require_accepted(form, line.lanes[0]);
  if (line.encoding == 0) return;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    const std::uint64_t value = line.lanes[0][slot];
    const Place place = place_of(line, slot);
    if ((place == Place::immediate && value > 0xff) || (place == Place::one && value != 1)) {
      throw InputError(fmt::format("with encoding={}, the {} of {} is {}, not {:#x}",
                                   encoding_of(line).name, form.slot_name(slot), form.name,
                                   place == Place::one ? "1" : "one byte", value));
    }
  }
}

Inputs inputs_in_low_bits(const CaseLine& line) {
  require_encodable(line);
  Inputs in = line.lanes[0];
  for (std::size_t slot = 0; line.encoding != 0 && slot < slot_count; ++slot) {
    if (place_of(line, slot) == Place::high_byte) in[slot] = swap_low_bytes(in[slot]);
  }
  return in;
}

CaseLine in_low_bits(const CaseLine& line) {
  CaseLine plain = line;
  plain.lanes[0] = inputs_in_low_bits(line);
  plain.encoding = 0;
  if (line.encoding == 0) return plain;
  for (Outcome& claim : plain.claimed) claim = as_encoded(line, claim);
  return plain;
}

Outcome as_encoded(const CaseLine& line, Outcome outcome) {
  for (std::uint64_t* bits : {&outcome.value, &outcome.defined}) {
    *bits &= ones(line.result_width());
    if (place_of(line, 0) == Place::high_byte) *bits = swap_low_bytes(*bits);
  }
  return outcome;
}

bool reaches_into_bit_string(const CaseLine& line) {
  return line.instruction->form().has_bit_string && place_of(line, 0) == Place::in_memory &&
         place_of(line, 1) == Place::in_register;
}

std::int64_t bit_string_offset(const CaseLine& line) {
  if (!reaches_into_bit_string(line)) return 0;
  const unsigned width = line.instruction->form().width;
  const std::int64_t index =
      static_cast<std::int64_t>(line.lanes[0][1] << (64 - width)) >> (64 - width);
  return (index >> std::countr_zero(width)) * (width / 8);
}

std::string memory_name(const CaseLine& line) {
  const std::int64_t offset = bit_string_offset(line);
  return offset == 0 ? "mem" : fmt::format("mem{:+}", offset);
}

Profile profile_in_effect(const CaseLine& line, Profile asked) {
  if (line.encoding == 0) return asked;
  const Form& form = line.instruction->form();
  const ProfileInfo& info = info_of(asked);
  if (info.in_all_encodings || info.family != form.family->name) return asked;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (!is_register(place_of(line, slot))) return Profile::portable;
  }
  return asked;
}

std::vector<Outcome> evaluate(const CaseLine& line, Profile profile) {
  return evaluate(line, Behaviours(profile_in_effect(line, profile)));
}

std::vector<Outcome> evaluate(const CaseLine& line, Behaviours chip) {
  if (line.encoding != 0)
    return {as_encoded(line, line.instruction->evaluate(inputs_in_low_bits(line), chip))};
  std::vector<Outcome> outcomes(line.lanes.size());
  line.instruction->evaluate(line.lanes, outcomes, chip);
  return outcomes;
}

}  // namespace bitoracle
