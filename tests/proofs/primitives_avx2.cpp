#include "proofs/wide_path.hpp"

const proofs::WidePath proofs::avx2_path = bitoracle::BITORACLE_SIMD::wide_path;
