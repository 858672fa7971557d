// How x86 instructions write their destination and the status flags.
#pragma once

#include <bitoracle/row.hpp>

namespace bitoracle::x86 {

inline constexpr std::uint64_t cf = 0x1;
inline constexpr std::uint64_t pf = 0x4;
inline constexpr std::uint64_t af = 0x10;
inline constexpr std::uint64_t zf = 0x40;
inline constexpr std::uint64_t sf = 0x80;
inline constexpr std::uint64_t of = 0x800;
inline constexpr std::uint64_t status_flags = cf | pf | af | zf | sf | of;

struct FlagBit {
  std::string_view name;
  std::uint64_t bit;
};

inline constexpr std::array<FlagBit, 6> flag_bits{
    {{"CF", cf}, {"PF", pf}, {"AF", af}, {"ZF", zf}, {"SF", sf}, {"OF", of}}};

template <unsigned Width>
concept Size = Width == 16 || Width == 32 || Width == 64;

// The sizes of instructions with a VEX encoding.
template <unsigned Width>
concept VexSize = Width == 32 || Width == 64;

namespace model {

// A 16-bit result merges into the register; a 32-bit one clears the upper half.
template <unsigned Width, Word W>
BITORACLE_FN W write_register(W old, W value) {
  return (value & ones(Width)) | (Width == 16 ? old & ~ones(16) : W(0));
}

template <Word W>
BITORACLE_FN W has_even_low_byte(W value) {
  return ~is_set(count_ones<8>(value & 0xff), 0);
}

// The outgoing flags. Each is undefined until something is said of it, and the last word counts.
template <Word W>
class Flags {
 public:
  BITORACLE_FN explicit Flags(W incoming) : incoming_(incoming) {}

  BITORACLE_FN void set(std::uint64_t which, W condition, W when = ones(64)) {
    value_ = select(when & which, condition, value_);
    defined_ = defined_ | (when & which);
  }
  BITORACLE_FN void clear(std::uint64_t which) { set(which, 0); }
  BITORACLE_FN void keep(std::uint64_t which, W when = ones(64)) { set(which, incoming_, when); }
  BITORACLE_FN void undefine(W when) { defined_ = defined_ & ~when; }

  BITORACLE_FN OutcomeOf<W> with_register(W value, W defined = ones(64)) const {
    return {value & defined, defined, value_ & defined_, defined_};
  }

 private:
  W incoming_;
  W value_ = 0;
  W defined_ = 0;
};

// The register and flags as bzhi, andn, blsi, blsr and blsmsk leave them.
template <unsigned Width, Word W>
BITORACLE_FN OutcomeOf<W> bmi_result(W wide_value, Like<W> carry, Profile profile) {
  const W value = wide_value & ones(Width);
  Flags<W> flags(0);
  flags.set(cf, carry);
  flags.set(zf, is_zero(value));
  flags.set(sf, is_set(value, Width - 1));
  flags.clear(of);
  if (profile == Profile::amd_zen3) {
    flags.clear(af);
    flags.set(pf, has_even_low_byte(value));
  }
  return flags.with_register(value);
}

}  // namespace model

constexpr Form x86_form(Form form) {
  form.family = Family::x86;
  form.result_width = 64;
  return form;
}

constexpr bool source_is_zero(const Situation& s) { return (s.in[0] & ones(s.width)) == 0; }

inline constexpr Rule bmi_flags_rule{
    "undefined-flags", RuleKind::undefined,
    "AF and PF are undefined. Zen 3 clears AF and sets PF by the result.", always,
    these_bits<0, af | pf>};

}  // namespace bitoracle::x86
