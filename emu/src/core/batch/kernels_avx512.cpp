#if defined(__x86_64__)

#include "batch/kernels.hpp"

const bitoracle::BatchPath& bitoracle::avx512_path() {
  static constexpr BatchPath path = BITORACLE_SIMD::path_named("avx512");
  return path;
}

#endif
