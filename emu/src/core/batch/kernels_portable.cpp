#include "batch/kernels.hpp"

// On aarch64 the compiler turns these vectors into NEON, and on x86-64 into SSE2.
const bitoracle::BatchPath& bitoracle::portable_path() {
  static constexpr BatchPath path = BITORACLE_SIMD::path_named("portable");
  return path;
}
