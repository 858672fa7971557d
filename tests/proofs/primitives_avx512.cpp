#include "proofs/wide_path.hpp"

const proofs::WidePath proofs::avx512_path = bitoracle::BITORACLE_SIMD::wide_path;
