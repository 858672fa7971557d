// Functions whose SASS depends on the calling convention, or on memory.
#include <cstdint>

struct Pair {
  uint32_t first, second;
};

__device__ const uint8_t steps[8] = {3, 1, 4, 1, 5, 9, 2, 6};
__device__ uint32_t counts[4] = {1, 2, 3, 4};

__device__ uint32_t guarded_table(int x) { return x >= 0 && x < 8 ? steps[x] : 0; }

__device__ uint32_t local_array(uint32_t x, uint32_t y) {
  uint32_t kept[4] = {};
  kept[x & 3] = y;
  return kept[y & 3];
}

__device__ uint32_t aligned_bytes(int8_t scale, uchar4 bytes, short2 halves) {
  return scale * bytes.w + halves.y;
}

__device__ uint32_t block_size(uint32_t x) { return x + blockDim.x + threadIdx.x; }
__device__ int saturated_dot(int x) { return min(max(__dp4a(x, 0x01ff02fe, 0), -128), 127); }

__device__ uint32_t narrow(uint32_t x) { return x >> 1; }
__device__ uint64_t wide(uint32_t x) { return x >> 1 | uint64_t{1} << 40; }

__device__ uint32_t first_member(uint32_t, Pair pair) { return pair.first; }
__device__ uint32_t second_member(uint32_t, Pair pair) { return pair.second; }

__device__ uint64_t reads(uint32_t, uint32_t at) { return counts[at & 3]; }
__device__ uint64_t writes_and_reads(uint32_t x, uint32_t at) {
  counts[x & 3] = x;
  return counts[at & 3];
}

__global__ void kernel(uint32_t* out, uint8_t count, uint16_t x, uint64_t y) {
  *out = __popcll(y) + (x >> (count & 15));
}
