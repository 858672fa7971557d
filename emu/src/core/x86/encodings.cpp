#include <fmt/core.h>

#include <algorithm>

#include "text/text.hpp"
#include "x86/assemble.hpp"

namespace bitoracle {
namespace {

std::string name_of(const Form& form, const InputsOf<Place>& places) {
  constexpr std::array<std::string_view, 5> words{"", "high", "mem", "imm", "one"};
  std::string name(places.dest == Place::in_memory ? "store" : "");
  for (std::size_t slot = 0; slot < form.operands.size(); ++slot) {
    if (places[slot] != Place::in_register)
      append(name, "+", words.at(static_cast<unsigned>(places[slot])));
  }
  return name.empty() ? "reg" : name;
}

std::vector<Encoding> list_encodings(const Form& form) {
  std::vector<Encoding> all;
  for (const Place flexible : {Place::in_register, Place::high_byte, Place::in_memory}) {
    if (flexible == Place::high_byte && form.width != 8) continue;
    for (const Opcode& opcode : form.opcodes) {
      if (flexible != Place::in_register && opcode.fields.find('M') == std::string_view::npos)
        continue;
      const InputsOf<Place> places = x86::places_of(form, opcode, flexible);
      all.push_back({name_of(form, places), &opcode, places});
    }
  }
  return all;
}

}  // namespace

std::span<const Encoding> encodings_of(const Instruction& instruction) {
  static const auto by_row = [] {
    std::vector<std::vector<Encoding>> all;
    for (const Instruction& each : instructions()) all.push_back(list_encodings(each.form()));
    return all;
  }();
  if (!instruction.is_in_table()) return {};
  return by_row[instruction.row()];
}

unsigned find_encoding(const Instruction& instruction, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Encoding& encoding : encodings_of(instruction)) names.emplace_back(encoding.name);
  const auto found = std::ranges::find(names, to_lower(name));
  if (found != names.end()) return static_cast<unsigned>(found - names.begin());
  throw InputError(fmt::format("{} has no encoding {}{}", instruction.form().name, quote(name),
                               names.empty() ? "" : "; choose " + list_choices(names)));
}

}  // namespace bitoracle
