// The glue of SASS that copies: between registers, and from and to memory.
#include <cmath>

#include "program/sass/decoder.hpp"
#include "spelling/statement.hpp"
#include "text/number.hpp"

namespace bitoracle::sass {
namespace {

Action decode_copy(Decoder& decoder, unsigned width) {
  const Slot destination = decoder.destination(width);
  // An address that the linker fills in, such as the one to return to.
  if (decoder.has(Argument::Kind::other)) {
    const std::string text = decoder.any().text;
    if (!text.starts_with("32@"))
      throw InputError("the SASS operand " + quote(text) + " is not modelled");
    return [=](Thread& thread) {
      thread.write(destination, thread.machine.undefined(32, "the linker chooses this address"));
    };
  }
  const Argument source = decoder.source("", width);
  return [=](Thread& thread) { thread.write(destination, thread.read(source, width), width); };
}

// The 16 bits of a number that half precision holds exactly.
std::optional<std::uint64_t> half_precision(const Argument& written) {
  std::string_view text = written.text;
  const bool is_negative = spelling::take_mark(text, "-") || written.prefix == '-';
  if (text == "INF" || text == "+INF") return is_negative ? 0xfc00 : 0x7c00;
  const double value = parse_real(text).value_or(-1);
  if (value < 0 || value > 65504) return std::nullopt;
  const int exponent = value < 0x1p-14 ? -14 : std::ilogb(value);
  const double steps = std::ldexp(value, 10 - exponent);
  if (steps != std::floor(steps)) return std::nullopt;
  return (is_negative ? 0x8000U : 0U) + static_cast<std::uint64_t>((exponent + 14) * 1024 + steps);
}

// ptxas loads a constant as -0 * 0 plus two halves, where the integer units are busy.
Action decode_constant_in_halves(Decoder& decoder) {
  decoder.take("MMA");
  const Slot destination = decoder.destination();
  for (const char prefix : {'-', '\0'}) {
    const Argument factor = decoder.any();
    if (factor.kind != Argument::Kind::reg || factor.slot != zero_register ||
        factor.prefix != prefix)
      decoder.refuse();
  }
  const auto high = half_precision(decoder.any());
  const auto low = half_precision(decoder.any());
  if (!high || !low) decoder.refuse();
  return
      [destination, bits = *high << 16 | *low](Thread& thread) { thread.write(destination, bits); };
}

struct Size {
  unsigned bytes;
  bool is_signed;

  unsigned words() const { return (bytes + 3) / 4; }
  unsigned part() const { return std::min(bytes, 4U); }  // the bytes in each word
};

Size take_size(Decoder& decoder) {
  const std::string_view size = decoder.take_any({"U8", "S8", "U16", "S16", "64", "128"});
  return {size.ends_with("128")  ? 16U
          : size.ends_with("64") ? 8U
          : size.ends_with("16") ? 2U
          : size.ends_with('8')  ? 1U
                                 : 4U,
          size.starts_with('S')};
}

// How an access is cached or ordered changes nothing for one thread.
void take_hints(Decoder& decoder) {
  while (!decoder.take_any({"SYS", "GPU", "SM", "CTA", "STRONG", "CONSTANT", "LU", "EF", "EL"})
              .empty()) {
  }
}

program::Value local_address(Thread& thread, const Argument& address, unsigned word) {
  program::Value at = thread.surroundings.stack();
  at.bits = at.bits + thread.address_of(address, 32) + std::uint64_t{4} * word;
  return at;
}

enum class Space { constant, global, local };

Action decode_load(Decoder& decoder, Space space) {
  const Size size = take_size(decoder);
  take_hints(decoder);
  if (space == Space::global && !decoder.take("E")) decoder.refuse();
  const Slot destination = decoder.destination(size.bytes > 4 ? 64 : 32);
  const Argument address =
      decoder.next(space == Space::constant ? Argument::Kind::constant : Argument::Kind::address);
  if (address.prefix != 0) decoder.refuse();
  return [=](Thread& thread) {
    std::array<Bits, 4> words;
    for (unsigned at = 0; at < size.words(); ++at) {
      words.at(at) =
          space == Space::constant ? thread.read_constant(address, 4 * at, size.part())
          : space == Space::global
              ? thread.surroundings.load(thread, address, size.bytes, at, further(destination, at))
              : thread.path.memory.load(local_address(thread, address, at), size.part()).bits;
    }
    for (unsigned at = 0; at < size.words(); ++at)
      thread.write(further(destination, at), extend(words.at(at), 8 * size.part(), size.is_signed));
  };
}

Action decode_store(Decoder& decoder, Space space) {
  const Size size = take_size(decoder);
  take_hints(decoder);
  if (space == Space::global && !decoder.take("E")) decoder.refuse();
  const Argument address = decoder.next(Argument::Kind::address);
  const Argument source = decoder.next(Argument::Kind::reg);
  if (address.prefix != 0 || source.prefix != 0 || !source.suffix.empty()) decoder.refuse();
  if (space == Space::global) decoder.step.stored_bytes = size.bytes;
  return [=, from = source.slot](Thread& thread) {
    if (space == Space::global) return thread.surroundings.store(thread, address, size.bytes, from);
    for (unsigned at = 0; at < size.words(); ++at) {
      thread.path.memory.store(local_address(thread, address, at),
                               {thread.word(further(from, at)), 32}, size.part());
    }
  };
}

Action decode_special(Decoder& decoder) {
  const Slot destination = decoder.destination();
  const std::string name = to_upper(decoder.next(Argument::Kind::other).text);
  return [=](Thread& thread) { thread.write(destination, thread.surroundings.special(name)); };
}

// A barrier's state, which a function only saves and restores.
Action decode_barrier_state(Decoder& decoder) {
  decoder.take("32");
  decoder.take("CLEAR");
  const Slot destination = decoder.destination();
  decoder.any();
  return [=](Thread& thread) { thread.write(destination, Bits(0, ones(32))); };
}

}  // namespace

bool decode_move(Decoder& decoder) {
  const std::string_view name = decoder.mnemonic();
  Action& action = decoder.step.action;
  if (name == "MOV" || name == "R2UR") {
    action = decode_copy(decoder, decoder.take("64") ? 64 : 32);
  } else if (name == "CS2R" || name == "CS2UR") {
    action = decode_copy(decoder, decoder.take("32") ? 32 : 64);
  } else if (name == "HFMA2") {
    action = decode_constant_in_halves(decoder);
  } else if (name == "LDC" || name == "LDCU") {
    action = decode_load(decoder, Space::constant);
  } else if (name == "LDG" || name == "LD" || name == "LDL") {
    action = decode_load(decoder, name == "LDL" ? Space::local : Space::global);
  } else if (name == "STG" || name == "ST" || name == "STL") {
    action = decode_store(decoder, name == "STL" ? Space::local : Space::global);
  } else if (name == "S2R" || name == "S2UR") {
    action = decode_special(decoder);
  } else if (name == "BMOV" && decoder.has(Argument::Kind::reg)) {
    action = decode_barrier_state(decoder);
  }
  return action != nullptr;
}

}  // namespace bitoracle::sass
