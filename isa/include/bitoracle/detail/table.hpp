// Every form that bitoracle knows.
#pragma once

#include <bitoracle/cuda.hpp>
#include <bitoracle/opencl.hpp>
#include <bitoracle/ptx.hpp>
#include <bitoracle/sass.hpp>
#include <bitoracle/x86.hpp>

namespace bitoracle {

using Table = Rows<ptx::Table, x86::Table, cuda::Table, cl::Table, sass::Table>;

}  // namespace bitoracle
