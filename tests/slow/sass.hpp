// NVIDIA's machine instructions. Operands are in SASS order, and no form leans on its PTX twin.
#pragma once

#include <span>
#include <string>

#include "bits.hpp"
#include "registry.hpp"

namespace slow::sass {

enum class Permute { f4e, b4e, rc8, ecl, ecr, rc16 };
enum class Excess { clamps, wraps };
enum class Word { low, high };
enum class Report { index, shift_amount };
enum class Shuffle { up, down, bfly, idx };

template <class N>
N limited(const N& count, unsigned limit, Excess excess) {
  if (excess == Excess::wraps) return modulo(count, limit);
  return choose(count < limit, count, limit);
}

template <class N>
AnswerOf<N> prmt(const CaseOf<N>& in) {
  const N bytes = join_words(in.operands[0], in.operands[2]);
  const N& selector = in.operands[1];
  const auto bit_at = [&](unsigned i) {
    const unsigned nibble = 4 * (i / 8);
    const N bit_in_byte = choose(bit(selector, nibble + 3), N(7), N(i % 8));
    return bit(bytes, (field(selector, nibble, 3) << 3) + bit_in_byte);
  };
  return exactly(from_bits<N>(32, bit_at), 32);
}

// The source of result byte `byte`, for a selector of 0 to 3.
template <class N>
N source_byte(Permute mode, const N& selector, unsigned byte) {
  if (mode == Permute::f4e) return selector + byte;
  if (mode == Permute::b4e) return modulo<N>(selector + (8 - byte), 8);
  if (mode == Permute::rc8) return selector;
  if (mode == Permute::ecl) return choose(selector < byte, byte, selector);
  if (mode == Permute::ecr) return choose(selector < byte, selector, byte);
  return choose(bit(selector, 0), N(2 + byte % 2), N(byte % 2));
}

template <class N>
AnswerOf<N> prmt_mode(const CaseOf<N>& in, Permute mode) {
  const N selector = field(in.operands[1], 0, 2);
  const auto source_of = [&](unsigned byte) { return source_byte(mode, selector, byte); };
  return exactly(gather_bytes(join_words(in.operands[0], in.operands[2]), source_of), 32);
}

template <class N>
AnswerOf<N> lop3(const CaseOf<N>& in) {
  const auto bit_at = [&](unsigned i) {
    N row = 0;
    for (unsigned source = 0; source < 3; ++source) {
      row = with_bit(row, 2 - source, bit(in.operands[source], i));
    }
    return bit(in.operands[3], row);
  };
  return exactly(from_bits<N>(32, bit_at), 32);
}

// All 64 bits move, whatever the type: its width only limits the count.
template <class N>
AnswerOf<N> shf(const CaseOf<N>& in, Direction direction, Excess excess, Signedness signedness,
                unsigned type_width, Word word) {
  const N pair = join_words(in.operands[0], in.operands[2]);
  const N count = limited(in.operands[1], type_width, excess);
  const Truth<N> fill = truth<N>(signedness == Signedness::is_signed) && bit(pair, 63);
  const auto bit_at = [&](unsigned i) -> Truth<N> {
    const N place = word == Word::high ? i + 32 : i;
    if (direction == Direction::left) return bit(pair, place - count);
    const N source = place + count;
    return bit(pair, source) || (source > 63 && fill);
  };
  return exactly(from_bits<N>(32, bit_at), 32);
}

template <class N>
AnswerOf<N> bmsk(const CaseOf<N>& in, Excess excess) {
  const N start = limited(in.operands[0], 32, excess);
  const N end = start + limited(in.operands[1], 32, excess);
  return exactly(from_bits<N>(32, [&](unsigned i) { return start <= i && end > i; }), 32);
}

template <class N>
AnswerOf<N> sgxt(const CaseOf<N>& in, Excess excess, Signedness signedness) {
  const N& value = in.operands[0];
  const N kept = limited(in.operands[1], 32, excess);
  // With nothing kept, the index wraps below zero and the fill is 0.
  const Truth<N> fill = truth<N>(signedness == Signedness::is_signed) && bit(value, kept - 1);
  const auto bit_at = [&](unsigned i) {
    return (kept > i && bit(value, i)) || (kept <= i && fill);
  };
  return exactly(from_bits<N>(32, bit_at), 32);
}

template <class N>
AnswerOf<N> flo(const CaseOf<N>& in, Signedness signedness, Report report) {
  const N& value = in.operands[0];
  const Truth<N> negative = truth<N>(signedness == Signedness::is_signed) && bit(value, 31);
  N found = not_found;
  for (unsigned i = 0; i < 32; ++i) {
    found = choose(differ(bit(value, i), negative), report == Report::index ? i : 31 - i, found);
  }
  return exactly(found, 32);
}

template <class N>
AnswerOf<N> popc(const CaseOf<N>& in) {
  return exactly(count_ones(in.operands[0], 32), 32);
}

template <class N>
AnswerOf<N> brev(const CaseOf<N>& in) {
  return exactly(from_bits<N>(32, [&](unsigned i) { return bit(in.operands[0], 31 - i); }), 32);
}

// Bits 8 to 12 of `control` mark the bits of a lane's number that name its segment. This is the
// lane with those bits from `lane`, and the others from `position`.
template <class N>
N within_segment(unsigned lane, const N& control, const N& position) {
  return from_bits<N>(5, [&](unsigned i) {
    const Truth<N> names_segment = bit(control, 8 + i);
    return (names_segment && bit(N(lane), i)) || (!names_segment && bit(position, i));
  });
}

// The lane that `lane` asks for. Off either end of the warp, it is a number above 31.
template <class N>
N wanted_lane(Shuffle mode, unsigned lane, const N& step, const N& control) {
  if (mode == Shuffle::up) return N(lane) - step;
  if (mode == Shuffle::down) return N(lane) + step;
  if (mode == Shuffle::idx) return within_segment(lane, control, step);
  return from_bits<N>(5, [&](unsigned i) { return differ(bit(N(lane), i), bit(step, i)); });
}

template <class N>
AnswerOf<N> shfl(std::span<const CaseOf<N>> lanes, unsigned lane, Shuffle mode) {
  const CaseOf<N>& own = lanes[lane];
  const N& control = own.operands[2];
  const N wanted = wanted_lane(mode, lane, field(own.operands[1], 0, 5), control);
  // The lowest lane that `up` may read, and the highest that the other modes may.
  const N bound = within_segment(lane, control, control);
  AnswerOf<N> answer = {own.operands[0], ones(32), 0, 1};
  for (unsigned other = 0; other < 32; ++other) {
    const Truth<N> allowed = mode == Shuffle::up ? bound <= other : bound >= other;
    const AnswerOf<N> received = {lanes[other].operands[0], ones(32), 1, 1};
    answer = choose_answer(wanted == other && allowed, received, answer);
  }
  return answer;
}

template <class N>
void add_shifts(Models<N>& all, const std::string& stem, Direction direction, Excess excess) {
  for (const Signedness signedness : {Signedness::is_unsigned, Signedness::is_signed}) {
    for (const unsigned width : {32U, 64U}) {
      const std::string name =
          stem + (signedness == Signedness::is_signed ? ".s" : ".u") + std::to_string(width);
      add(all, name, shf<N>, direction, excess, signedness, width, Word::low);
      add(all, name + ".hi", shf<N>, direction, excess, signedness, width, Word::high);
    }
  }
}

template <class N>
void add_forms(Models<N>& all) {
  add(all, "sass.prmt", prmt<N>);
  add(all, "sass.prmt.f4e", prmt_mode<N>, Permute::f4e);
  add(all, "sass.prmt.b4e", prmt_mode<N>, Permute::b4e);
  add(all, "sass.prmt.rc8", prmt_mode<N>, Permute::rc8);
  add(all, "sass.prmt.ecl", prmt_mode<N>, Permute::ecl);
  add(all, "sass.prmt.ecr", prmt_mode<N>, Permute::ecr);
  add(all, "sass.prmt.rc16", prmt_mode<N>, Permute::rc16);
  add(all, "sass.lop3.lut", lop3<N>);
  for (const Excess excess : {Excess::clamps, Excess::wraps}) {
    const std::string wrap = excess == Excess::wraps ? ".w" : "";
    add_shifts(all, "sass.shf.l" + wrap, Direction::left, excess);
    add_shifts(all, "sass.shf.r" + wrap, Direction::right, excess);
    add(all, "sass.bmsk" + wrap, bmsk<N>, excess);
    add(all, "sass.sgxt" + wrap, sgxt<N>, excess, Signedness::is_signed);
    add(all, "sass.sgxt" + wrap + ".u32", sgxt<N>, excess, Signedness::is_unsigned);
  }
  add(all, "sass.flo", flo<N>, Signedness::is_signed, Report::index);
  add(all, "sass.flo.sh", flo<N>, Signedness::is_signed, Report::shift_amount);
  add(all, "sass.flo.u32", flo<N>, Signedness::is_unsigned, Report::index);
  add(all, "sass.flo.u32.sh", flo<N>, Signedness::is_unsigned, Report::shift_amount);
  add(all, "sass.popc", popc<N>);
  add(all, "sass.brev", brev<N>);
  add(all, "sass.shfl.up", shfl<N>, Shuffle::up);
  add(all, "sass.shfl.down", shfl<N>, Shuffle::down);
  add(all, "sass.shfl.bfly", shfl<N>, Shuffle::bfly);
  add(all, "sass.shfl.idx", shfl<N>, Shuffle::idx);
}

}  // namespace slow::sass
