// The table's forms as instructions: with inverted sources and with predicates.
#include <bitoracle/sass/family.hpp>

#include "lookup.hpp"
#include "program/sass/decoder.hpp"

namespace bitoracle::sass {
namespace {

// A value from a lane that does not take part is undefined.
WarpAction shuffle(const Instruction& instruction, Slot in_range, Slot destination,
                   const std::vector<Argument>& sources) {
  return [=, &instruction](std::span<Thread* const> lanes) {
    std::array<Bits, warp_size> data;
    std::array<Inputs, warp_size> cases;
    std::array<bool, warp_size> is_known{};
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      cases[lane][0] = lane;
      if (lanes[lane] == nullptr) continue;
      data[lane] = lanes[lane]->read(sources[0]);
      const Bits b = lanes[lane]->read(sources[1]);
      const Bits c = lanes[lane]->read(sources[2]);
      cases[lane].operands = {lane, b.value.least(), c.value.least()};
      is_known[lane] = b.is_constant() && c.is_constant();
    }
    std::array<Outcome, warp_size> outcomes;
    instruction.evaluate(cases, outcomes);
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      if (lanes[lane] == nullptr) continue;
      const Bits undefined(0, ones(32));
      const std::uint64_t source = outcomes[lane].value % warp_size;
      lanes[lane]->write(destination,
                         is_known[lane] && lanes[source] != nullptr ? data[source] : undefined);
      lanes[lane]->write_predicate(in_range, is_known[lane] ? outcomes[lane].flags : undefined);
    }
  };
}

}  // namespace

bool decode_form(Decoder& decoder) {
  const bool is_lop3 = decoder.mnemonic() == "LOP3";
  const bool is_flo = decoder.mnemonic() == "FLO";
  const bool ands_predicate = is_lop3 && decoder.take("PAND");
  const Instruction* const instruction = try_find_instruction(decoder.form_name());
  if (instruction == nullptr) return false;
  decoder.take_all_modifiers();
  const Form& form = instruction->form();

  Slot predicate =
      is_lop3 || form.has_predicate ? decoder.predicate_destination_if_any() : true_predicate;
  const Slot destination = decoder.destination();
  if (is_flo) predicate = decoder.predicate_destination_if_any();
  std::vector<Argument> sources;
  for (const Operand& operand : form.operands) {
    if (operand.is_literal && !decoder.has(Argument::Kind::number))
      decoder.next(Argument::Kind::number);
    sources.push_back(
        decoder.source(is_flo || decoder.mnemonic() == "POPC" ? "~" : "", operand.width));
  }
  if (form.across_warp) {
    decoder.step.kind = Step::Kind::across_warp;
    decoder.step.warp_action = shuffle(*instruction, predicate, destination, sources);
    return true;
  }
  const Argument other =
      is_lop3 && decoder.has_more() ? decoder.predicate() : parse_argument("!PT");
  decoder.step.action = [=](Thread& thread) {
    InputsOf<Bits> in;
    for (std::size_t slot = 0; slot < sources.size(); ++slot) in[slot] = thread.read(sources[slot]);
    const Bits value = thread.machine.apply(*instruction, in, thread.machine.profile).value;
    if (predicate != true_predicate) {
      const Bits found = ~is_equal(value, is_flo ? ones(32) : 0);
      thread.write_predicate(
          predicate, ands_predicate ? found & thread.holds(other) : found | thread.holds(other));
    }
    thread.write(destination, value);
  };
  return true;
}

}  // namespace bitoracle::sass
