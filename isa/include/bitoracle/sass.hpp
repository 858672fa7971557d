// SASS, the machine code of NVIDIA's cards.
#pragma once

#include <bitoracle/sass/bmsk.hpp>
#include <bitoracle/sass/brev.hpp>
#include <bitoracle/sass/flo.hpp>
#include <bitoracle/sass/lop3.hpp>
#include <bitoracle/sass/popc.hpp>
#include <bitoracle/sass/prmt.hpp>
#include <bitoracle/sass/sgxt.hpp>
#include <bitoracle/sass/shf.hpp>
#include <bitoracle/sass/shfl.hpp>

namespace bitoracle::sass {

using Table = Rows<PrmtRows, Lop3, ShfRows, BmskRows, SgxtRows, FloRows, Popc, Brev, ShflRows>;

}  // namespace bitoracle::sass
