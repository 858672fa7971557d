// The glue of SASS that makes, combines and uses predicates.
#include "program/sass/decoder.hpp"

namespace bitoracle::sass {
namespace {

// Joins a comparison with a predicate; the second result does so with the opposite one. With .EX
// these are upper words, and if they are equal the last predicate speaks for the lower ones.
Action decode_comparison(Decoder& decoder) {
  // By its place in this list, a test has a bit each for less, equal and greater.
  const std::initializer_list<std::string_view> tests{"F", "LT", "EQ", "LE", "GT", "NE", "GE", "T"};
  const auto test = std::ranges::find(tests, decoder.take_any(tests)) - tests.begin();
  const std::string_view type = decoder.take_any({"U32", "S32", "U64", "S64"});
  const std::string_view join = decoder.take_any({"AND", "OR", "XOR"});
  if (test == std::ssize(tests) || join.empty()) decoder.refuse();
  const Op joining = join == "AND" ? Op::bit_and : join == "OR" ? Op::bit_or : Op::bit_xor;
  const unsigned width = type.ends_with("64") ? 64 : 32;
  const bool is_signed = !type.starts_with('U');
  const bool is_extended = decoder.take("EX");
  const Slot first = decoder.predicate_destination();
  const Slot second = decoder.predicate_destination();
  const Argument a = decoder.source("", width);
  const Argument b = decoder.source("", width);
  const Argument other = decoder.predicate();
  const Argument lower = is_extended ? decoder.predicate() : Argument();
  return [=](Thread& thread) {
    const Bits x = thread.read(a, width);
    const Bits y = thread.read(b, width);
    Bits holds = (test & 5) == 5   ? ~is_equal(x, y)
                 : (test & 1) != 0 ? is_below(x, y, width, is_signed)
                 : (test & 4) != 0 ? is_below(y, x, width, is_signed)
                                   : 0;
    if (is_extended && test % 7 != 0) {
      holds = holds | (is_equal(x, y) & thread.holds(lower));
    } else if ((test & 2) != 0) {
      holds = holds | is_equal(x, y);
    }
    const Bits with = thread.holds(other);
    thread.write_predicate(first, Bits::combine(joining, holds, with));
    if (second != true_predicate)
      thread.write_predicate(second, Bits::combine(joining, ~holds, with));
  };
}

Action decode_tables(Decoder& decoder) {
  if (!decoder.take("LUT")) decoder.refuse();
  const std::array results{decoder.predicate_destination(), decoder.predicate_destination()};
  const std::array sources{decoder.predicate(), decoder.predicate(), decoder.predicate()};
  std::array<std::uint64_t, 2> tables{};
  for (std::uint64_t& table : tables) {
    if (!decoder.has(Argument::Kind::number)) decoder.next(Argument::Kind::number);
    table = decoder.source("", 8).number;
  }
  return [=, &lop3 = find_instruction("sass.lop3.lut")](Thread& thread) {
    InputsOf<Bits> in{
        {thread.holds(sources[0]), thread.holds(sources[1]), thread.holds(sources[2])}};
    for (unsigned at = 0; at < 2; ++at) {
      if (results.at(at) == true_predicate) continue;
      in[3] = tables.at(at);
      thread.write_predicate(results.at(at),
                             thread.machine.apply(lop3, in, Profile::portable).value);
    }
  };
}

Action decode_selection(Decoder& decoder) {
  const unsigned width = decoder.take("64") ? 64 : 32;
  const Slot destination = decoder.destination(width);
  const Argument a = decoder.source("", width);
  const Argument b = decoder.source("", width);
  const Argument picks_a = decoder.predicate();
  return [=](Thread& thread) {
    const Bits x = thread.read(a, width);
    const Bits y = thread.read(b, width);
    thread.write(destination, select(thread.holds(picks_a), x, y), width);
  };
}

// P2R and R2P: the predicates that a mask names, to or from one byte of a register.
Action decode_packing(Decoder& decoder, bool packs) {
  const Slot destination = packs ? decoder.destination() : zero_register;
  if (to_upper(decoder.any().text) != "PR") decoder.refuse();
  const Argument source = decoder.next(Argument::Kind::reg);
  const std::string_view byte = packs ? decoder.take_any({"B1", "B2", "B3"}) : source.suffix;
  const bool is_byte = byte.empty() || byte == "B1" || byte == "B2" || byte == "B3";
  if (source.prefix != 0 || !is_byte || (packs && !source.suffix.empty())) decoder.refuse();
  const unsigned low_bit = byte.empty() ? 0 : 8 * static_cast<unsigned>(byte[1] - '0');
  if (decoder.has_more() && !decoder.has(Argument::Kind::number)) decoder.refuse();
  const std::uint64_t mask = decoder.has_more() ? decoder.source().number : 0x7f;
  if (packs && mask > 0x7f) decoder.refuse();
  return [=, slot = source.slot](Thread& thread) {
    Bits bits = thread.word(slot);
    for (unsigned at = 0; at < 7; ++at) {
      if (((mask >> at) & 1) == 0) continue;
      if (packs) {
        bits = (bits & ~(std::uint64_t{1} << (low_bit + at))) |
               (thread.word(predicate_slot(at)) << (low_bit + at));
      } else {
        thread.write_predicate(predicate_slot(at), bits >> (low_bit + at));
      }
    }
    thread.write(destination, bits);
  };
}

}  // namespace

bool decode_predicate_logic(Decoder& decoder) {
  const std::string_view name = decoder.mnemonic();
  Action& action = decoder.step.action;
  if (name == "ISETP") {
    action = decode_comparison(decoder);
  } else if (name == "PLOP3") {
    action = decode_tables(decoder);
  } else if (name == "SEL") {
    action = decode_selection(decoder);
  } else if (name == "P2R" || name == "R2P") {
    action = decode_packing(decoder, name == "P2R");
  }
  return action != nullptr;
}

}  // namespace bitoracle::sass
