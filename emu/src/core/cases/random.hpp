// Random bits that are the same on every compiler and platform.
#pragma once

#include <bitoracle/detail/outcome.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace bitoracle {

// SplitMix64 (Steele, Lea and Flood, 2014): any integer is a good seed, so each case gets its own.
class Random {
 public:
  Random(std::uint64_t stream, std::uint64_t index) : state_(stream ^ scramble(index)) {}

  static std::uint64_t stream_for(std::string_view name, std::uint64_t seed) {
    for (const char letter : name) seed = scramble(seed + static_cast<unsigned char>(letter));
    return seed;
  }

  [[gnu::always_inline]] std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15); }
  [[gnu::always_inline]] unsigned below(unsigned limit) {
    return static_cast<unsigned>(((bits() >> 32) * limit) >> 32);
  }
  [[gnu::always_inline]] bool one_in(unsigned chances) { return below(chances) == 0; }
  // A number whose bit `taken` lacks, and then has. There must be one.
  unsigned take_below(unsigned limit, unsigned& taken) {
    unsigned number = below(limit);
    while (((taken >> number) & 1) != 0) number = below(limit);
    taken |= 1U << number;
    return number;
  }

 private:
  [[gnu::always_inline]] static std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  std::uint64_t state_;
};

inline std::uint64_t hash_of(std::span<const Inputs> lanes, std::uint64_t hash = 0) {
  for (const Inputs& lane : lanes) {
    for (std::size_t slot = 0; slot < slot_count; ++slot) hash = Random(hash, lane[slot]).bits();
  }
  return hash;
}

}  // namespace bitoracle
