// POPC: count set bits.
#pragma once

#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

struct Popc {
  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W a) {
    return result<32>(count_ones<32>(a));
  }

  static constexpr Form form = sass_form({.name = "sass.popc",
                                          .summary = "count set bits",
                                          .operands = {{"a", 32}},
                                          .diagram = Diagram::set_bits});
};

BITORACLE_FN Result<std::uint32_t> popc(std::uint32_t a) {
  return to_result<std::uint32_t>(Popc::evaluate<Scalar>(a));
}

}  // namespace bitoracle::sass
