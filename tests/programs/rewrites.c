// Portable stand-ins for single instructions. rewrites.json gives each one's spec and a fault to
// plant in it, by a piece of text that must occur only once in this file.
#include <stdint.h>

uint32_t branch_free_clz(uint32_t x) {
  uint32_t zeros = (uint32_t)(x <= 0xffff) << 4;
  x <<= zeros;
  uint32_t step = (uint32_t)(x <= 0xffffff) << 3;
  zeros += step;
  x <<= step;
  step = (uint32_t)(x <= 0xfffffff) << 2;
  zeros += step;
  x <<= step;
  step = (uint32_t)(x <= 0x3fffffff) << 1;
  zeros += step;
  x <<= step;
  return zeros + (x <= 0x7fffffff) + (x == 0);
}

uint32_t table_clz(uint32_t x) {
  static const uint8_t in_nibble[16] = {4, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0};
  uint32_t above = 28;
  if (x >= 0x10000) {
    above -= 16;
    x >>= 16;
  }
  if (x >= 0x100) {
    above -= 8;
    x >>= 8;
  }
  if (x >= 0x10) {
    above -= 4;
    x >>= 4;
  }
  return above + in_nibble[x];
}

uint32_t de_bruijn_ctz(uint32_t x) {
  // The top five bits of the constant are different after each of the 32 shifts.
  static const uint8_t shift_of[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                       15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                       16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
  uint32_t lowest = x & -x;
  return lowest ? shift_of[lowest * 0x077cb531u >> 27] : 32;
}

uint32_t swar_popcount32(uint32_t x) {
  uint32_t pairs = x - (x >> 1 & 0x55555555);
  uint32_t nibbles = (pairs & 0x33333333) + (pairs >> 2 & 0x33333333);
  uint32_t bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0f;
  uint32_t halves = bytes + (bytes >> 8);
  return (halves + (halves >> 16)) & 0x3f;
}

uint32_t swar_popcount64(uint64_t x) {
  uint64_t pairs = x - (x >> 1 & 0x5555555555555555);
  uint64_t nibbles = (pairs & 0x3333333333333333) + (pairs >> 2 & 0x3333333333333333);
  uint64_t bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return (uint32_t)(bytes * 0x0101010101010101 >> 56) & 0x7f;
}

uint32_t guarded_bfe(uint32_t a, uint32_t pos, uint32_t len) {
  pos &= 0xff;
  len &= 0xff;
  // C leaves a shift by 32 or more undefined.
  if (pos >= 32) return 0;
  if (len >= 32) return a >> pos;
  return a >> pos & ((1u << len) - 1);
}

static uint32_t rotate_left(uint32_t x, uint32_t count) {
  return x << (count & 31) | x >> (-count & 31);
}

uint32_t bswap_by_rotates(uint32_t x) {
  return (rotate_left(x, 8) & 0x00ff00ff) | (rotate_left(x, 24) & 0xff00ff00);
}

int32_t nth_set_bit(uint32_t value, uint32_t rank) {
  for (int32_t bit = 0; bit < 32; ++bit) {
    if ((value >> bit & 1) == 0) continue;
    if (rank == 0) return bit;
    --rank;
  }
  return -1;
}
