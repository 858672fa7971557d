// Building blocks that take a step for each doubling of the width, where the plain ones take more.
#pragma once

#include <bitoracle/detail/bits.hpp>

#include <array>
#include <bit>

namespace bitoracle::stepwise {

template <unsigned Width>
inline constexpr auto steps = static_cast<unsigned>(std::countr_zero(Width));

// Counts the set bits of each group of 2, 4, 8 and so on, and then goes down through the groups.
template <unsigned Width, Word W>
W ranked_set_bit(W a, W rank) {
  constexpr std::array<std::uint64_t, 5> even_groups{0x5555555555555555, 0x3333333333333333,
                                                     0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                                     0x0000ffff0000ffff};
  std::array<W, steps<Width>> counts{a};
#pragma GCC unroll 6
  for (unsigned step = 0; step + 1 < steps<Width>; ++step)
    counts[step + 1] =
        (counts[step] & even_groups[step]) + ((counts[step] >> (1U << step)) & even_groups[step]);
  W index = 0;
#pragma GCC unroll 6
  for (unsigned done = 0; done < steps<Width>; ++done) {
    const unsigned step = steps<Width> - 1 - done;
    const W in_low_half = (counts[step] >> index) & ones(1U << step);
    const W goes_up = ~is_less(rank, in_low_half);
    rank = rank - (in_low_half & goes_up);
    index = index | (goes_up & (1U << step));
  }
  return index | ~is_less(rank, (a >> index) & 1);
}

// Each bit of the mask goes down by the number of zeros below it. These are the bits that move by
// 1, then by 2, by 4 and so on, each where it stands by then.
template <unsigned Width, Word W>
std::array<W, steps<Width>> moves_of(W mask) {
  std::array<W, steps<Width>> moves;
  W zeros = ~mask << 1;
#pragma GCC unroll 6
  for (unsigned step = 0; step < steps<Width>; ++step) {
    // At most one zero is left to the last step.
    const bool is_last = step + 1 == steps<Width>;
    W has_odd_zeros_below = is_last ? W(0) - zeros : zeros;
    const unsigned reaches = is_last ? 0 : steps<Width>;
#pragma GCC unroll 6
    for (unsigned reach = 0; reach < reaches; ++reach)
      has_odd_zeros_below = has_odd_zeros_below ^ (has_odd_zeros_below << (1U << reach));
    moves[step] = mask & has_odd_zeros_below;
    mask = (mask ^ moves[step]) | (moves[step] >> (1U << step));
    zeros = zeros & ~has_odd_zeros_below;
  }
  return moves;
}

template <unsigned Width, Word W>
W extract(W source, W mask) {
  const auto moves = moves_of<Width>(mask & ones(Width));
  source = source & mask & ones(Width);
#pragma GCC unroll 6
  for (unsigned step = 0; step < steps<Width>; ++step)
    source = (source & ~moves[step]) | ((source & moves[step]) >> (1U << step));
  return source;
}

template <unsigned Width, Word W>
W deposit(W source, W mask) {
  const auto moves = moves_of<Width>(mask & ones(Width));
#pragma GCC unroll 6
  for (unsigned done = 0; done < steps<Width>; ++done) {
    const unsigned step = steps<Width> - 1 - done;
    source = select(moves[step], source << (1U << step), source);
  }
  return source & mask & ones(Width);
}

}  // namespace bitoracle::stepwise
