// Two vectors as one Word. Where each step waits for the last, a CPU can then run two chains at
// once.
#pragma once

#include "batch/stepwise.hpp"
#include "batch/tuned.hpp"

namespace bitoracle::BITORACLE_SIMD {

template <class Lane>
struct TwoVectors {
  using Half = Vector<Lane>;
  static constexpr std::size_t bytes = 2 * Half::bytes;

  TwoVectors(std::uint64_t in_every_lane = 0) : low(in_every_lane), high(low) {}
  TwoVectors(Half first, Half second) : low(first), high(second) {}

  static TwoVectors load(const std::byte* from) {
    return {Half::load(from), Half::load(from + Half::bytes)};
  }
  void store(std::byte* to) const {
    low.store(to);
    high.store(to + Half::bytes);
  }

  using Two = TwoVectors;
  friend Two operator~(Two a) { return {~a.low, ~a.high}; }
  friend Two operator&(Two a, Two b) { return {a.low & b.low, a.high & b.high}; }
  friend Two operator|(Two a, Two b) { return {a.low | b.low, a.high | b.high}; }
  friend Two operator^(Two a, Two b) { return {a.low ^ b.low, a.high ^ b.high}; }
  friend Two operator+(Two a, Two b) { return {a.low + b.low, a.high + b.high}; }
  friend Two operator-(Two a, Two b) { return {a.low - b.low, a.high - b.high}; }
  friend Two operator<<(Two a, Two b) { return {a.low << b.low, a.high << b.high}; }
  friend Two operator>>(Two a, Two b) { return {a.low >> b.low, a.high >> b.high}; }
  friend Two operator<<(Two a, std::uint64_t n) { return {a.low << n, a.high << n}; }
  friend Two operator>>(Two a, std::uint64_t n) { return {a.low >> n, a.high >> n}; }
  friend Two is_equal(Two a, Two b) { return {is_equal(a.low, b.low), is_equal(a.high, b.high)}; }
  friend Two is_less(Two a, Two b) { return {is_less(a.low, b.low), is_less(a.high, b.high)}; }

  Half low;
  Half high;
};

using bitoracle::count_ones;

template <unsigned Width, class Lane>
TwoVectors<Lane> count_ones(TwoVectors<Lane> a) {
  return {count_ones<Width>(a.low), count_ones<Width>(a.high)};
}

template <unsigned Width, class Lane>
TwoVectors<Lane> ranked_set_bit(TwoVectors<Lane> a, TwoVectors<Lane> rank) {
  return stepwise::ranked_set_bit<Width>(a, rank);
}

template <unsigned Width, class Lane>
TwoVectors<Lane> extract(TwoVectors<Lane> source, TwoVectors<Lane> mask) {
  return stepwise::extract<Width>(source, mask);
}

template <unsigned Width, class Lane>
TwoVectors<Lane> deposit(TwoVectors<Lane> source, TwoVectors<Lane> mask) {
  return stepwise::deposit<Width>(source, mask);
}

}  // namespace bitoracle::BITORACLE_SIMD
