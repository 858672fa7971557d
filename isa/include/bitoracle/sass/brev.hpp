// BREV: reverse the bits.
#pragma once

#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

struct Brev {
  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W a) {
    return result<32>(reverse_groups<32, 1>(a));
  }

  static constexpr Form form = sass_form({.name = "sass.brev",
                                          .summary = "reverse the bits",
                                          .operands = {{"a", 32}},
                                          .diagram = Diagram::reversed_bits});
};

BITORACLE_FN Result<std::uint32_t> brev(std::uint32_t a) {
  return to_result<std::uint32_t>(Brev::evaluate<Scalar>(a));
}

}  // namespace bitoracle::sass
