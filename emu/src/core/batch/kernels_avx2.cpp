#if defined(__x86_64__)

#include "batch/kernels.hpp"

const bitoracle::BatchPath& bitoracle::avx2_path() {
  static constexpr BatchPath path = BITORACLE_SIMD::path_named("avx2");
  return path;
}

#endif
