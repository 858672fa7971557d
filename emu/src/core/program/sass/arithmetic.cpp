// The integer glue of SASS: sums, products, and least and greatest.
#include "program/sass/decoder.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::sass {
namespace {

using program::extend;

// With .X, a source is inverted where it would be negated, and predicates bring the carries.
class Carries {
 public:
  explicit Carries(Decoder& decoder) : is_extended_(decoder.take("X")) {}

  std::string_view prefix() const { return is_extended_ ? "~" : "-"; }
  void take(Decoder& decoder, unsigned count) {
    while (is_extended_ && predicates_.size() < count) predicates_.push_back(decoder.predicate());
  }
  Bits added_to(Bits sum, const Thread& thread) const {
    for (const Argument& predicate : predicates_) sum = sum + (thread.holds(predicate) & 1);
    return sum;
  }

 private:
  bool is_extended_;
  std::vector<Argument> predicates_;
};

bool take_signedness(Decoder& decoder) { return decoder.take_any({"U32", "S32"}) != "U32"; }

Action decode_add(Decoder& decoder, unsigned terms) {
  Carries carries(decoder);
  const unsigned width = decoder.take("64") ? 64 : 32;
  take_signedness(decoder);
  const Slot destination = decoder.destination(width);
  const std::array carry{decoder.predicate_destination_if_any(),
                         decoder.predicate_destination_if_any()};
  if (width == 64 && carry != std::array{true_predicate, true_predicate}) decoder.refuse();
  std::vector<Argument> sources;
  while (sources.size() < terms) sources.push_back(decoder.source(carries.prefix(), width));
  carries.take(decoder, terms - 1);
  return [=](Thread& thread) {
    Bits sum = 0;
    for (const Argument& source : sources) sum = sum + thread.read(source, width);
    sum = carries.added_to(sum, thread);
    for (unsigned at = 0; at < 2; ++at) {
      if (carry.at(at) != true_predicate)
        thread.write_predicate(carry.at(at), is_less(at, sum >> 32));
    }
    thread.write(destination, sum, width);
  };
}

// b plus one word of c:a, shifted left. What is written as a negated a is that word, negated.
Action decode_lea(Decoder& decoder) {
  Carries carries(decoder);
  const bool is_high = decoder.take("HI");
  const bool has_sign = is_high && decoder.take("SX32");
  const Slot destination = decoder.destination();
  const Slot carry = decoder.predicate_destination_if_any();
  Argument a = decoder.source(carries.prefix());
  const char prefix = std::exchange(a.prefix, 0);
  const Argument b = decoder.source(carries.prefix());
  const Argument c = is_high && !has_sign ? decoder.source() : parse_argument("RZ");
  if (!decoder.has(Argument::Kind::number)) decoder.next(Argument::Kind::number);
  const std::uint64_t count = decoder.source("", 5).number;
  carries.take(decoder, 1);
  return [=](Thread& thread) {
    const Bits pair = extend(thread.read(a), 32, has_sign) | (thread.read(c) << 32);
    Bits sum = low((pair << count) >> (is_high ? 32 : 0), 32);
    if (prefix != 0) sum = (sum ^ ones(32)) + (prefix == '-' ? 1 : 0);
    sum = carries.added_to(sum + thread.read(b), thread);
    thread.write_predicate(carry, sum >> 32);
    thread.write(destination, sum);
  };
}

// .WIDE and .HI add a pair of registers to the whole product.
Action decode_multiply(Decoder& decoder, bool adds) {
  Carries carries(decoder);
  const std::string_view mode = decoder.take_any({"WIDE", "HI", "MOV", "SHL", "IADD"});
  const unsigned width = mode == "WIDE" || mode == "HI" ? 64 : 32;
  const bool is_high = mode == "HI";
  const bool is_signed = take_signedness(decoder) && width == 64;
  const Slot destination = decoder.destination(is_high ? 32 : width);
  const Slot carry = width == 64 ? decoder.predicate_destination_if_any() : true_predicate;
  const Argument a = decoder.source();
  const Argument b = decoder.source();
  const Argument c = adds ? decoder.source(carries.prefix(), width) : parse_argument("RZ");
  carries.take(decoder, 1);
  return [=](Thread& thread) {
    const Bits first = extend(thread.read(a), 32, is_signed);
    const Bits whole = product(first, extend(thread.read(b), 32, is_signed), width);
    const Bits addend = thread.read(c, width);
    const Bits sum = carries.added_to(whole + addend, thread);
    if (carry != true_predicate) {
      const Bits negated_zero = c.prefix == '-' ? is_zero(addend) : 0;
      thread.write_predicate(
          carry, is_less(whole + addend, whole) | is_less(sum, whole + addend) | negated_zero);
    }
    is_high ? thread.write(destination, sum >> 32) : thread.write(destination, sum, width);
  };
}

// The least of its sources if the predicate holds, and else the greatest.
Action decode_min_max(Decoder& decoder, unsigned count, bool adds_first_two) {
  const std::string_view type = decoder.take_any({"U32", "S32", "U64", "S64", "U16X2", "S16X2"});
  const unsigned width = type.ends_with("64") ? 64 : 32;
  const unsigned part = type.ends_with("X2") ? 16 : width;
  const bool is_signed = !type.starts_with('U');
  const bool stops_at_zero = is_signed && decoder.take("RELU");
  const auto take_idle_predicates = [&] {
    while (decoder.has(Argument::Kind::predicate)) {
      if (decoder.predicate_destination() != true_predicate) decoder.refuse();
    }
  };
  take_idle_predicates();
  const Slot destination = decoder.destination(width);
  take_idle_predicates();
  std::vector<Argument> sources;
  while (sources.size() < count)
    sources.push_back(
        decoder.source(adds_first_two && sources.size() < 2 && part == 32 ? "-" : "", width));
  const Argument wants_least = decoder.predicate();
  if (width == 64 && decoder.has_more()) {
    const Argument idle = decoder.predicate();
    if (idle.slot != true_predicate || idle.prefix != '!') decoder.refuse();
  }
  return [=](Thread& thread) {
    Bits whole = 0;
    for (unsigned low_bit = 0; low_bit < width; low_bit += part) {
      const auto source = [&](std::size_t at) {
        return low(thread.read(sources[at], width) >> low_bit, part);
      };
      Bits best = adds_first_two ? low(source(0) + source(1), part) : source(0);
      for (std::size_t at = adds_first_two ? 2 : 1; at < sources.size(); ++at)
        best = select(is_below(best, source(at), part, is_signed) ^ thread.holds(wants_least),
                      source(at), best);
      whole = whole | ((stops_at_zero ? best & ~is_negative(best, part) : best) << low_bit);
    }
    thread.write(destination, whole, width);
  };
}

// |a - b| + c. IABS has only b.
Action decode_distance(Decoder& decoder, bool has_three) {
  const bool is_signed = !has_three || take_signedness(decoder);
  const Slot destination = decoder.destination();
  const Argument a = has_three ? decoder.source() : parse_argument("RZ");
  const Argument b = decoder.source();
  const Argument c = has_three ? decoder.source() : parse_argument("RZ");
  return [=](Thread& thread) {
    const Bits x = thread.read(a);
    const Bits y = thread.read(b);
    thread.write(destination, select(is_below(x, y, 32, is_signed), y - x, x - y) + thread.read(c));
  };
}

// c plus the products of four bytes of a and of b.
Action decode_dot_product(Decoder& decoder) {
  const std::string name = decoder.form_name();
  if (!spelling::lists("sass.idp.4a.u8.u8 sass.idp.4a.u8.s8 sass.idp.4a.s8.u8 sass.idp.4a.s8.s8",
                       name))
    decoder.refuse();
  decoder.take_all_modifiers();
  const std::array is_signed{name.find("4a.s8") != std::string::npos, name.ends_with("s8")};
  const Slot destination = decoder.destination();
  const std::array sources{decoder.source(), decoder.source(), decoder.source()};
  return [=](Thread& thread) {
    Bits sum = thread.read(sources[2]);
    for (unsigned low_bit = 0; low_bit < 32; low_bit += 8) {
      const auto byte = [&](std::size_t at) {
        return extend(low(thread.read(sources.at(at)) >> low_bit, 8), 8, is_signed.at(at));
      };
      sum = sum + product(byte(0), byte(1), 32);
    }
    thread.write(destination, sum);
  };
}

// I2I: the nearest number that the narrow type has.
Action decode_saturation(Decoder& decoder) {
  const std::string_view type = decoder.take_any({"U8", "S8", "U16", "S16"});
  if (type.empty() || !decoder.take("S32") || !decoder.take("SAT")) decoder.refuse();
  const unsigned width = type.ends_with('8') ? 8 : 16;
  const std::uint64_t most = ones(type[0] == 'S' ? width - 1 : width);
  const std::uint64_t least = type[0] == 'S' ? ~most & ones(32) : 0;
  const Slot destination = decoder.destination();
  const Argument source = decoder.source();
  return [=](Thread& thread) {
    const Bits a = thread.read(source);
    thread.write(destination, select(is_below(a, least, 32, true), least,
                                     select(is_below(most, a, 32, true), most, a)));
  };
}

}  // namespace

bool decode_arithmetic(Decoder& decoder) {
  const std::string_view name = decoder.mnemonic();
  Action& action = decoder.step.action;
  if (name == "IADD3" || name == "IADD" || name == "VIADD") {
    action = decode_add(decoder, name == "IADD3" ? 3 : 2);
  } else if (name == "LEA") {
    action = decode_lea(decoder);
  } else if (name == "IMAD" || name == "IMUL") {
    action = decode_multiply(decoder, name == "IMAD");
  } else if (name == "IMNMX" || name == "VIMNMX") {
    action = decode_min_max(decoder, 2, false);
  } else if (name == "VIMNMX3" || name == "VIADDMNMX") {
    action = decode_min_max(decoder, 3, name == "VIADDMNMX");
  } else if (name == "IABS" || name == "VABSDIFF") {
    action = decode_distance(decoder, name == "VABSDIFF");
  } else if (name == "IDP") {
    action = decode_dot_product(decoder);
  } else if (name == "I2I") {
    action = decode_saturation(decoder);
  }
  return action != nullptr;
}

}  // namespace bitoracle::sass
