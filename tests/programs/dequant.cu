// Eight 4-bit weights to halves. 0x6400 | w is the half 1024 + w, so a subtraction converts it.
#include <cuda_fp16.h>

#include <cstdint>

template <int Table>
__device__ inline uint32_t lop3(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t d;
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(d) : "r"(a), "r"(b), "r"(c), "n"(Table));
  return d;
}

static __device__ uint32_t biased_pair(uint32_t packed) {
  return lop3<(0xf0 & 0xcc) | 0xaa>(packed >> 8, 0x000f000f, 0x64006400);
}

__device__ void dequant(uint32_t packed, __half2* out) {
  const uint32_t pair = biased_pair(packed);
  const uint32_t bias = 0x64086408;
  *out = __hsub2(reinterpret_cast<const __half2&>(pair), reinterpret_cast<const __half2&>(bias));
}

__global__ void dequant_all(const uint32_t* in, __half2* out) {
  dequant(in[threadIdx.x], out + threadIdx.x);
}

__device__ __noinline__ int widen(int8_t byte) { return byte; }
__device__ int call_widen(int8_t byte) { return widen(byte); }
extern "C" __device__ int unmangled(int n) { return n >> 4; }
