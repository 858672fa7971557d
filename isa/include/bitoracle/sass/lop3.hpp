// LOP3: any logic function of three words.
#pragma once

#include <bitoracle/ptx/lop3.hpp>
#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

struct Lop3 {
  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W a, W b, W c, W lut) {
    W bits = 0;
    for (unsigned row = 0; row < 8; ++row) {
      const W in_row =
          ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
      bits = bits | (in_row & is_set(lut, row));
    }
    return result<32>(bits);
  }

  static constexpr Form form =
      sass_form({.name = "sass.lop3.lut",
                 .summary = "each result bit is bit 4a + 2b + c of the look-up table",
                 .operands = {{"a", 32},
                              {"b", 32},
                              {"c", 32},
                              {"lut", 8, Role::selector, 0xff, ptx::Lop3::usual_tables, true}},
                 .diagram = Diagram::truth_table,
                 .remark = "The table of a function f is f(0xf0, 0xcc, 0xaa)."});
};

BITORACLE_FN Result<std::uint32_t> lop3(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                        std::uint8_t lut) {
  return to_result<std::uint32_t>(Lop3::evaluate<Scalar>(a, b, c, lut));
}

}  // namespace bitoracle::sass
