// prmt: pick four bytes out of eight.
#pragma once

#include <bitoracle/row.hpp>

namespace bitoracle::ptx {

enum class PrmtMode { none, f4e, b4e, rc8, ecl, ecr, rc16 };

namespace model {

// The source of result byte `i`. Bit 3 asks for that byte's sign.
template <PrmtMode Mode, Word W>
BITORACLE_FN W prmt_source(W c, unsigned i) {
  W s = c & 3;
  switch (Mode) {
    case PrmtMode::f4e:
      return s + i;
    case PrmtMode::b4e:
      return (s - i) & 7;
    case PrmtMode::rc8:
      return s;
    case PrmtMode::ecl:
      return select(is_less(s, i), i, s);
    case PrmtMode::ecr:
      return minimum(s, i);
    case PrmtMode::rc16:
      return ((s & 1) << 1) + (i & 1);
    case PrmtMode::none:
      break;
  }
  return (c >> (std::uint64_t{4} * i)) & 15;
}

template <PrmtMode Mode, Word W>
BITORACLE_FN OutcomeOf<W> prmt(W a, W b, W c) {
  const W sources = pack_bytes([&](unsigned i) { return prmt_source<Mode>(c, i); });
  const W bytes = pick_bytes(a, b, sources);
  return result<32>(select(fill_bytes_with_bit(sources, 3), fill_bytes_with_bit(bytes, 7), bytes));
}

}  // namespace model

template <PrmtMode Mode = PrmtMode::none>
BITORACLE_FN Result<std::uint32_t> prmt(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  return to_result<std::uint32_t>(model::prmt<Mode, Scalar>(a, b, c));
}

inline constexpr std::array prmt_rules{
    Rule{"sign-replicated", RuleKind::edge,
         "Bit 3 of a nibble fills the result byte with the sign of the chosen byte. "
         "__byte_perm never does that.",
         [](const Situation& s) { return (s.in[2] & 0x8888) != 0; },
         [](const Situation& s) {
           OutputBits bytes{0, 0};
           for (unsigned i = 0; i < 4; ++i)
             bytes.value |= ((s.in[2] >> (4 * i + 3)) & 1) * 0xff << (8 * i);
           return bytes;
         }},
    Rule{"low-half-only", RuleKind::edge, "Only the low 16 bits of c are read.",
         [](const Situation& s) { return s.in[2] > 0xffff; }}};

inline constexpr std::array prmt_mode_rules{
    Rule{"two-bits-only", RuleKind::edge, "With a mode, only the low two bits of c are read.",
         [](const Situation& s) { return s.in[2] > 3; }}};

// Packing halves, interleaving and swapping bytes, shifting by bytes, and widening one byte or
// half.
inline constexpr auto usual_byte_selectors = std::to_array<std::uint64_t>(
    {0x5410, 0x7632, 0x0123, 0x3210, 0x7654, 0x6420, 0x7531, 0x5140, 0x7362, 0x1032,
     0x2301, 0x4321, 0x5432, 0x6543, 0x2103, 0x0321, 0x4140, 0x4342, 0x5250, 0x5351,
     0x0040, 0x4440, 0x4441, 0x4442, 0x4443, 0x7650, 0x7651, 0x7652, 0x7653, 0x0000,
     0x1111, 0x2222, 0x3333, 0x8880, 0x9991, 0xaaa2, 0xbbb3, 0x9910, 0xbb32, 0xba98});

template <Name FormName, PrmtMode Mode, Name Summary>
struct Prmt {
  static constexpr bool has_mode = Mode != PrmtMode::none;
  static constexpr Form form{
      .name = FormName,
      .family = Family::ptx,
      .summary = Summary,
      .operands = {{"a", 32},
                   {"b", 32},
                   {.name = "c",
                    .width = 32,
                    .role = Role::selector,
                    .selecting_bits = has_mode ? 3 : 0xffff,
                    .usual_selectors =
                        has_mode ? std::span<const std::uint64_t>() : usual_byte_selectors}},
      .width = 32,
      .result_width = 32,
      .needs = {.ptx = 20, .sm = 20},
      .section = "Data Movement and Conversion Instructions: prmt",
      .rules = has_mode ? std::span<const Rule>(prmt_mode_rules) : prmt_rules,
      .remark = "Source bytes 0 to 3 are a, and 4 to 7 are b, lowest first."};

  template <Word W>
  static constexpr auto evaluate(const InputsOf<W>& in, Profile) {
    return model::prmt<Mode>(in[0], in[1], in[2]);
  }
};

using PrmtRows = Rows<
    Prmt<"prmt.b32", PrmtMode::none, "result byte i is the source byte that nibble i of c names">,
    Prmt<"prmt.b32.f4e", PrmtMode::f4e, "forward extract: byte i is source byte c + i">,
    Prmt<"prmt.b32.b4e", PrmtMode::b4e, "backward extract: byte i is source byte (c - i) mod 8">,
    Prmt<"prmt.b32.rc8", PrmtMode::rc8, "replicate source byte c">,
    Prmt<"prmt.b32.ecl", PrmtMode::ecl, "clamp left: byte i is source byte max(c, i)">,
    Prmt<"prmt.b32.ecr", PrmtMode::ecr, "clamp right: byte i is source byte min(c, i)">,
    Prmt<"prmt.b32.rc16", PrmtMode::rc16, "replicate half c mod 2 of a">>;

}  // namespace bitoracle::ptx
