// Everything that a Word provides, and the building blocks that have a tuned version.
#pragma once

#include <bitoracle/detail/outcome.hpp>

#include <array>

namespace proofs {

inline constexpr std::size_t primitive_count = 14;
using Answers = std::array<std::uint64_t, primitive_count>;

template <unsigned Bits, bitoracle::Word W>
std::array<W, primitive_count> primitives(const W& a, const W& b) {
  using namespace bitoracle;
  const W low = a & ones(32);
  return {~a,
          a & b,
          a | b,
          a ^ b,
          a + b,
          a - b,
          a << b,
          a >> b,
          is_equal(a, b),
          is_less(a, b),
          count_ones<Bits>(a),
          bit_length<Bits>(a),
          reverse_groups<Bits, 8>(a),
          pick_bytes(low, ~b & ones(32), b)};
}

template <class Vector, class Lane>
Answers on_lanes(Lane a, Lane b) {
  const auto vectors = primitives<bitoracle::width_of<Lane>, Vector>(a, b);
  Answers answers{};
  for (std::size_t i = 0; i < primitive_count; ++i) answers[i] = vectors[i][1];
  return answers;
}

// What was compiled for a batch path's instruction set. Call it only where that path exists.
struct WidePath {
  Answers (*on_32_bits)(std::uint32_t a, std::uint32_t b);
  Answers (*on_64_bits)(std::uint64_t a, std::uint64_t b);
  // These give the wrong bits of all tuned building blocks together.
  std::uint64_t (*wrong_on_all_32_bit_words)();
  std::uint64_t (*wrong_on_parts_of_words)();
};

extern const WidePath avx2_path;
extern const WidePath avx512_path;

}  // namespace proofs
