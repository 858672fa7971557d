// PRMT: pick four bytes out of eight.
#pragma once

#include <bitoracle/ptx/prmt.hpp>
#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

// A mode is four selectors, lowest first, of which two bits choose one.
enum class PrmtMode : std::uint64_t {
  none = 0,
  f4e = 0x6543'5432'4321'3210,
  b4e = 0x0123'7012'6701'5670,
  rc8 = 0x3333'2222'1111'0000,
  ecl = 0x3333'3222'3211'3210,
  ecr = 0x3210'2210'1110'0000,
  rc16 = 0x3232'1010'3232'1010,
};

template <Name FormName, PrmtMode Mode, Name Summary>
struct Prmt {
  static constexpr bool has_mode = Mode != PrmtMode::none;

  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W a, W sel, W b) {
    constexpr auto selectors = static_cast<std::uint64_t>(Mode);
    const W pair = select(is_set(sel, 1), selectors >> 32, selectors & ones(32));
    const W nibbles = has_mode ? pair >> ((sel & 1) << 4) : sel;
    const W picks = pack_bytes([&](std::uint64_t i) { return (nibbles >> (4 * i)) & 15; });
    const W bytes = pick_bytes(a, b, picks);
    return result<32>(select(fill_bytes_with_bit(picks, 3), fill_bytes_with_bit(bytes, 7), bytes));
  }

  static constexpr Rules rules{
      only_if(!has_mode,
              {"sign-replicated", RuleKind::edge,
               "Bit 3 of a nibble fills the result byte with the sign of the chosen byte.",
               [](const Situation& s) { return (s.in[1] & 0x8888) != 0; }}),
      {has_mode ? "two-bits-only" : "low-half-only", RuleKind::edge,
       has_mode ? "With a mode, only the low two bits of sel are read."
                : "Only the low 16 bits of sel are read.",
       [](const Situation& s) { return s.in[1] > (has_mode ? 3 : 0xffff); }}};

  static constexpr Form form = sass_form(
      {.name = FormName,
       .summary = Summary,
       .operands = {{"a", 32},
                    has_mode
                        ? Operand{"sel", 32, Role::selector, 3}
                        : Operand{"sel", 32, Role::selector, 0xffff, ptx::usual_byte_selectors},
                    {"b", 32}},
       .diagram = Diagram::moved_bytes,
       .rules = rules,
       .remark = "The selector is in the middle. Source bytes 0 to 3 are a, and 4 to 7 are b."});
};

using PrmtRows = Rows<
    Prmt<"sass.prmt", PrmtMode::none,
         "result byte i is the source byte that nibble i of sel names">,
    Prmt<"sass.prmt.f4e", PrmtMode::f4e, "forward extract: byte i is source byte sel + i">,
    Prmt<"sass.prmt.b4e", PrmtMode::b4e, "backward extract: byte i is source byte (sel - i) mod 8">,
    Prmt<"sass.prmt.rc8", PrmtMode::rc8, "replicate source byte sel">,
    Prmt<"sass.prmt.ecl", PrmtMode::ecl, "clamp left: byte i is source byte max(sel, i)">,
    Prmt<"sass.prmt.ecr", PrmtMode::ecr, "clamp right: byte i is source byte min(sel, i)">,
    Prmt<"sass.prmt.rc16", PrmtMode::rc16, "replicate half sel mod 2 of a">>;

template <PrmtMode Mode = PrmtMode::none>
BITORACLE_FN Result<std::uint32_t> prmt(std::uint32_t a, std::uint32_t sel, std::uint32_t b) {
  return to_result<std::uint32_t>(Prmt<"", Mode, "">::template evaluate<Scalar>(a, sel, b));
}

}  // namespace bitoracle::sass
