// The tuned building blocks against the plain ones, for the including file's instruction set.
#pragma once

#include "batch/tuned.hpp"
#include "proofs/primitives.hpp"

namespace bitoracle::BITORACLE_SIMD {

template <class V>
std::uint64_t any_lane(V bits) {
  std::uint64_t any = 0;
  for (std::size_t lane = 0; lane < V::size; ++lane) any |= bits[lane];
  return any;
}

// A qualified name is the plain one.
template <unsigned Width, class Lane, class V = Vector<Lane>>
V wrong_bits(Vector<Lane> a) {
  a = a & ones(Width);
  V wrong = (count_ones<Width>(a) ^ bitoracle::count_ones<Width, V>(a)) |
            (bit_length<Width>(a) ^ bitoracle::bit_length<Width, V>(a));
  if constexpr (Width > 8)
    wrong = wrong |
            (reverse_groups<Width, 8>(a) ^ bitoracle::reverse_groups<Width, 8, Width, V>(a)) |
            (reverse_groups<Width, 8, 16>(a) ^ bitoracle::reverse_groups<Width, 8, 16, V>(a));
  return wrong;
}

[[gnu::flatten]] inline std::uint64_t wrong_on_all_32_bit_words() {
  using V = Vector<std::uint32_t>;
  V wrong;
  V words = V::of_each([](std::size_t lane) { return lane; });
  for (std::uint64_t done = 0; done <= ones(32); done += V::size, words = words + V::size)
    wrong = wrong | wrong_bits<32>(words);
  return any_lane(wrong);
}

// Every value of each 16 bits, between zeros, ones and a pattern; and every choice of bytes.
[[gnu::flatten]] inline std::uint64_t wrong_on_parts_of_words() {
  using Narrow = Vector<std::uint32_t>;
  using Wide = Vector<std::uint64_t>;
  Narrow narrow;
  Wide wide;
  for (std::uint64_t part = 0; part <= 0xffff; ++part) {
    const Wide a =
        Wide::of_each([&](std::size_t lane) { return part << (16 * ((lane + part) % 4)); });
    for (const std::uint64_t rest : {std::uint64_t{0}, ones(64), part * 0x9e3779b97f4a7c15})
      wide = wide | wrong_bits<64>(a ^ rest) | wrong_bits<32>(a ^ rest);
    wide = wide | wrong_bits<16>(Wide(part)) | wrong_bits<8>(Wide(part));
    narrow = narrow | wrong_bits<16>(Narrow(part)) | wrong_bits<8>(Narrow(part));
    // Each lane has other bytes, so that a pick from a neighbour shows.
    const Narrow low =
        Narrow::of_each([](std::size_t lane) { return 0x03020100 + lane * 0x08080808; });
    const Narrow picks =
        ((part & 0x0f0f) | (part & 0xf0f0) << 12) | (part * 0x9e3779b9 & 0xf0f0f0f0);
    for (const Narrow data : {low, ~low})
      narrow = narrow | (pick_bytes(data, data ^ 0x04040404, picks) ^
                         bitoracle::pick_bytes<Narrow>(data, data ^ 0x04040404, picks));
  }
  return any_lane(narrow) | any_lane(wide);
}

inline constexpr proofs::WidePath wide_path{proofs::on_lanes<Vector<std::uint32_t>>,
                                            proofs::on_lanes<Vector<std::uint64_t>>,
                                            wrong_on_all_32_bit_words, wrong_on_parts_of_words};

}  // namespace bitoracle::BITORACLE_SIMD
