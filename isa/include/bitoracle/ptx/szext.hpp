// szext: extend the low bits of a word.
#pragma once

#include <bitoracle/ptx/amounts.hpp>

namespace bitoracle::ptx {

template <Mode How, bool Signed>
struct Szext {
  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W a, W count) {
    const W kept = limit_count<How>(count);
    // With nothing kept the index wraps far past the word, and the fill is 0.
    const W fill = Signed ? is_set(a, kept - 1) : W(0);
    return result<32>(select(low_mask(kept), a, fill));
  }

  static constexpr bool was_cut_anywhere(const Situation& s) {
    return s.out.value ==
           (s.in[0] & ones(static_cast<unsigned>(bit_length<32>(Scalar(s.out.value)).bits())));
  }

  static constexpr Rules rules{
      {"count-zero", RuleKind::edge, "A count of 0 gives 0.",
       [](const Situation& s) { return s.in[1] == 0; }},
      large_count_rule<How, 1>,
      {.name = "count-from-wrong-bank",
       .kind = RuleKind::compiler_fault,
       .text = "For sm_75 to sm_89, ptxas reads a count that is a kernel parameter from a constant "
               "bank that does not exist, and never extends the sign. This has been seen only in "
               "its disassembly, and on no card.",
       .applies = was_cut_anywhere,
       .shows_with = Arrival::as_parameter}};

  static constexpr Form form = ptx_form(
      {.summary = Signed ? "sign-extend the low bits of a" : "zero-extend the low bits of a",
       .operands = {{"a", 32}, {"count", 32, Role::count}},
       .width = 32,
       .needs = {.ptx = 76, .sm = 70},
       .section = "Integer Arithmetic Instructions: szext",
       .diagram = Diagram::moved_bits,
       .rules = rules});
};

using SzextRows = Rows<Row<"szext.clamp.u32", Szext<Mode::clamp, false>>,
                       Row<"szext.clamp.s32", Szext<Mode::clamp, true>>,
                       Row<"szext.wrap.u32", Szext<Mode::wrap, false>>,
                       Row<"szext.wrap.s32", Szext<Mode::wrap, true>>>;

template <Mode How, IntegerOf<32> T>
BITORACLE_FN Result<std::uint32_t> szext(T a, std::uint32_t count) {
  return to_result<std::uint32_t>(
      Szext<How, std::is_signed_v<T>>::evaluate(to_word(a), to_word(count)));
}

}  // namespace bitoracle::ptx
