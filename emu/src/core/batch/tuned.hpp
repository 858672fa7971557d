// Faster building blocks. Argument-dependent look-up prefers them to those of isa/.
#pragma once

#include <bitoracle/detail/bits.hpp>

#include <array>

#include "batch/vector.hpp"

namespace bitoracle::BITORACLE_SIMD {

// AVX-512's own counts stay unused: an emulator may run them by the code that it has for popcnt
// and lzcnt.
#if defined(BITORACLE_INTRINSIC)

using Words = Vector<std::uint32_t>;

// The same 16 bytes throughout.
inline Words repeating(std::array<std::uint32_t, 4> words) {
  return Words::of_each([&](std::size_t lane) { return words[lane % 4]; });
}

// Each byte of `picks` names one among its own 16 of `bytes`, or gives 0 if its top bit is set.
inline Words shuffle_bytes(Words bytes, Words picks) {
  return Words::of(BITORACLE_INTRINSIC(shuffle_epi8)(bytes.native(), picks.native()));
}

template <unsigned Width, class Lane>
Vector<Lane> count_ones(Vector<Lane> a) {
  const auto in_low_nibbles = [](Words bytes) {
    return shuffle_bytes(repeating({0x02010100, 0x03020201, 0x03020201, 0x04030302}),
                         bytes & 0x0f0f0f0f);
  };
  const Words words = Words::of(a.native());
  const auto per_byte = (in_low_nibbles(words) + in_low_nibbles(words >> 4)).native();
  if constexpr (Width == 8) return Vector<Lane>::of(per_byte);
  if constexpr (sizeof(Lane) == 8)
    return Vector<Lane>::of(BITORACLE_INTRINSIC(sad_epu8)(per_byte, Words(0).native()));
  const auto per_half = BITORACLE_INTRINSIC(maddubs_epi16)(per_byte, Words(0x01010101).native());
  return Vector<Lane>::of(BITORACLE_INTRINSIC(madd_epi16)(per_half, Words(0x00010001).native()));
}

// A float's exponent is a bit length. The top 24 bits and the low 8 are converted apart, because
// rounding would change the answer and raise the caller's inexact flag.
template <unsigned Width, class Lane>
Vector<Lane> bit_length(Vector<Lane> a) {
  const auto float_bits = [](Words words) {
    return Words::of(BITORACLE_INTRINSIC(cvtepi32_ps)(words.native()));
  };
  const Words words = Words::of(a.native());
  const Words top = float_bits(words >> 8) + (8 << 23);
  const Words larger =
      Words::of(BITORACLE_INTRINSIC(max_epi32)(top.native(), float_bits(words & 0xff).native()));
  const auto of_words = Vector<Lane>::of(
      BITORACLE_INTRINSIC(subs_epu16)((larger >> 23).native(), Words(126).native()));
  if constexpr (Width <= 32) return of_words;
  return select(is_zero(of_words >> 32), of_words, (of_words >> 32) + 32);
}

inline Words pick_bytes(Words low, Words high, Words picks) {
  const Words of_low = (picks & 0x03030303) | ((picks << 5) & 0x80808080) |
                       repeating({0, 0x04040404, 0x08080808, 0x0c0c0c0c});
  return shuffle_bytes(low, of_low) | shuffle_bytes(high, of_low ^ 0x80808080);
}

template <unsigned Width, unsigned Group, unsigned Piece = Width, class Lane>
requires(Group == 8 && Piece > 8) Vector<Lane> reverse_groups(Vector<Lane> a) {
  const Words in_order = repeating({0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c});
  const Words reversed = shuffle_bytes(Words::of(a.native()),
                                       in_order ^ (std::uint64_t{0x01010101} * (Piece / 8 - 1)));
  return Vector<Lane>::of(reversed.native()) & ones(Width);
}

#endif

}  // namespace bitoracle::BITORACLE_SIMD
