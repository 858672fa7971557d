// SIMD lanes as a Word.
#pragma once

#include <bitoracle/detail/word.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

// Each instruction set gets its own type. Otherwise the linker could pick a wider instantiation of
// some template for a narrower path.
#if defined(__AVX512BW__) && defined(__AVX512DQ__)
#define BITORACLE_SIMD avx512
#define BITORACLE_SIMD_BYTES 64
#define BITORACLE_INTRINSIC(name) _mm512_##name
#elif defined(__AVX2__)
#define BITORACLE_SIMD avx2
#define BITORACLE_SIMD_BYTES 32
#define BITORACLE_INTRINSIC(name) _mm256_##name
#else
#define BITORACLE_SIMD portable
#define BITORACLE_SIMD_BYTES 16
#endif

namespace bitoracle::BITORACLE_SIMD {

template <class Lane>
class Vector {
 public:
  static constexpr std::size_t bytes = BITORACLE_SIMD_BYTES;
  static constexpr std::size_t size = bytes / sizeof(Lane);
  using Native [[gnu::vector_size(bytes)]] = long long;  // as intrinsics take it

  Vector(std::uint64_t in_every_lane = 0) : lanes_(Raw{} + static_cast<Lane>(in_every_lane)) {}

  template <class AnyVector>
  static Vector of(AnyVector lanes) {
    Vector vector;
    vector.lanes_ = reinterpret_cast<Raw>(lanes);
    return vector;
  }
  Native native() const { return reinterpret_cast<Native>(lanes_); }

  // Lane i holds `lane_at(i)`.
  template <class LaneAt>
  static Vector of_each(LaneAt lane_at) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return of(Raw{static_cast<Lane>(lane_at(Index))...});
    }
    (std::make_index_sequence<size>());
  }
  static Vector first_lane() { return of(Raw{~Lane{0}}); }
  Lane operator[](std::size_t lane) const { return lanes_[lane]; }

  static Vector load(const void* from) {
    Raw lanes;
    std::memcpy(&lanes, from, bytes);
    return of(lanes);
  }
  void store(void* to) const { std::memcpy(to, &lanes_, bytes); }

  friend Vector operator~(Vector a) { return of(~a.lanes_); }
  friend Vector operator&(Vector a, Vector b) { return of(a.lanes_ & b.lanes_); }
  friend Vector operator|(Vector a, Vector b) { return of(a.lanes_ | b.lanes_); }
  friend Vector operator^(Vector a, Vector b) { return of(a.lanes_ ^ b.lanes_); }
  friend Vector operator+(Vector a, Vector b) { return of(a.lanes_ + b.lanes_); }
  friend Vector operator-(Vector a, Vector b) { return of(a.lanes_ - b.lanes_); }
  friend Vector is_equal(Vector a, Vector b) { return of(a.lanes_ == b.lanes_); }
  friend Vector is_less(Vector a, Vector b) { return of(a.lanes_ < b.lanes_); }

  // Programs have these beside the operators of a Word.
  friend Vector operator*(Vector a, Vector b) { return of(a.lanes_ * b.lanes_); }
  friend Vector operator/(Vector a, Vector b) {
    const Vector by_zero = is_equal(b, 0);
    return of(a.lanes_ / (b | by_zero).lanes_) & ~by_zero;
  }

  // One count for all lanes is cheaper than a count in each, on every instruction set.
  friend Vector operator<<(Vector a, std::uint64_t n) {
    return n < lane_bits ? of(a.lanes_ << static_cast<Lane>(n)) : Vector(0);
  }
  friend Vector operator>>(Vector a, std::uint64_t n) {
    return n < lane_bits ? of(a.lanes_ >> static_cast<Lane>(n)) : Vector(0);
  }

#if defined(__AVX2__)
  friend Vector operator<<(Vector a, Vector n) {
    return of(lane_bits == 32 ? BITORACLE_INTRINSIC(sllv_epi32)(a.native(), n.native())
                              : BITORACLE_INTRINSIC(sllv_epi64)(a.native(), n.native()));
  }
  friend Vector operator>>(Vector a, Vector n) {
    return of(lane_bits == 32 ? BITORACLE_INTRINSIC(srlv_epi32)(a.native(), n.native())
                              : BITORACLE_INTRINSIC(srlv_epi64)(a.native(), n.native()));
  }
#elif defined(__SSE2__)
  // It has no count for each lane, and the compiler would use shl and shr, which we model.
  friend Vector operator<<(Vector a, Vector n) {
    return in_steps(a, n, [](Raw lanes, Lane step) { return lanes << step; });
  }
  friend Vector operator>>(Vector a, Vector n) {
    return in_steps(a, n, [](Raw lanes, Lane step) { return lanes >> step; });
  }
#else
  friend Vector operator<<(Vector a, Vector n) {
    return of(a.lanes_ << (n.lanes_ & (lane_bits - 1))) & is_less(n, lane_bits);
  }
  friend Vector operator>>(Vector a, Vector n) {
    return of(a.lanes_ >> (n.lanes_ & (lane_bits - 1))) & is_less(n, lane_bits);
  }
#endif

 private:
  using Raw [[gnu::vector_size(bytes)]] = Lane;
  static constexpr Lane lane_bits = 8 * sizeof(Lane);

  template <class Shift>
  static Vector in_steps(Vector a, Vector n, Shift shift) {
#pragma GCC unroll 6
    for (Lane bit = 0; bit < (lane_bits == 32 ? 5 : 6); ++bit) {
      const Raw chosen = -((n.lanes_ >> bit) & 1);
      a.lanes_ ^= (a.lanes_ ^ shift(a.lanes_, Lane{1} << bit)) & chosen;
    }
    return a & is_less(n, lane_bits);
  }

  Raw lanes_;
};

}  // namespace bitoracle::BITORACLE_SIMD
