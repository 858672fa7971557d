// __byte_perm: prmt without sign replication.
#pragma once

#include <bitoracle/ptx/prmt.hpp>

namespace bitoracle::cuda {

namespace model {

template <Word W>
BITORACLE_FN OutcomeOf<W> byte_perm(W x, W y, W s) {
  return ptx::model::prmt<ptx::PrmtMode::none>(x, y, s & 0x7777);
}

}  // namespace model

BITORACLE_FN Result<std::uint32_t> byte_perm(std::uint32_t x, std::uint32_t y, std::uint32_t s) {
  return to_result<std::uint32_t>(model::byte_perm<Scalar>(x, y, s));
}

struct BytePerm {
  static constexpr std::array rules{
      Rule{"three-bits-only", RuleKind::edge,
           "Only three bits of each of the low four nibbles are read. Unlike prmt.b32, it never "
           "replicates a sign.",
           [](const Situation& s) { return (s.in[2] & ~std::uint64_t{0x7777}) != 0; }}};
  static constexpr Form form{
      .name = "cuda.byte_perm",
      .family = Family::cuda,
      .summary = "result byte i is the byte of y:x that nibble i of s names",
      .operands = {{"x", 32},
                   {"y", 32},
                   {.name = "s",
                    .width = 32,
                    .role = Role::selector,
                    .selecting_bits = 0xffff,
                    .usual_selectors = ptx::usual_byte_selectors}},
      .width = 32,
      .result_width = 32,
      .needs = {.ptx = 20, .sm = 20},
      .section = "Math API, Integer Intrinsics: __byte_perm",
      .code = ".reg .b32 s; and.b32 s, {2}, 0x7777; prmt.b32 d, {0}, {1}, s;",
      .rules = rules};

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile) {
    return model::byte_perm(in[0], in[1], in[2]);
  }
};

}  // namespace bitoracle::cuda
