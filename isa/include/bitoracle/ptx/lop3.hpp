// lop3: any logic function of three words.
#pragma once

#include <bitoracle/row.hpp>

namespace bitoracle::ptx {

namespace model {

template <Word W>
BITORACLE_FN OutcomeOf<W> lop3(W a, W b, W c, W lut) {
  const auto by_c = [&](unsigned row) { return select(c, is_set(lut, row + 1), is_set(lut, row)); };
  return result<32>(select(a, select(b, by_c(6), by_c(4)), select(b, by_c(2), by_c(0))));
}

}  // namespace model

BITORACLE_FN Result<std::uint32_t> lop3(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                        std::uint8_t lut) {
  return to_result<std::uint32_t>(model::lop3<Scalar>(a, b, c, lut));
}

struct Lop3 {
  // Mask and merge, parity, majority, choice, and the plain ands and ors.
  static constexpr auto usual_tables = std::to_array<std::uint64_t>(
      {0xea, 0x6a, 0xf8, 0x96, 0xe8, 0xca, 0xd8, 0xe2, 0x80, 0xfe, 0xc0, 0xfc, 0x3c});
  static constexpr Form form{.name = "lop3.b32",
                             .family = Family::ptx,
                             .summary = "each result bit is bit 4a + 2b + c of the look-up table",
                             .operands = {{"a", 32},
                                          {"b", 32},
                                          {"c", 32},
                                          {.name = "lut",
                                           .width = 8,
                                           .role = Role::selector,
                                           .selecting_bits = 0xff,
                                           .must_be_literal = true,
                                           .usual_selectors = usual_tables}},
                             .width = 32,
                             .result_width = 32,
                             .needs = {.ptx = 43, .sm = 50},
                             .section = "Logic and Shift Instructions: lop3",
                             .remark = "The table of a function f is f(0xf0, 0xcc, 0xaa)."};

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile) {
    return model::lop3(in[0], in[1], in[2], in[3]);
  }
};

}  // namespace bitoracle::ptx
