// SHF: shift a pair of words and keep one.
#pragma once

#include <bitoracle/sass/family.hpp>

namespace bitoracle::sass {

enum class ShfType { u32, s32, u64, s64 };
enum class Half { low, high };

template <Direction Way, Mode How, ShfType Type, Half Kept>
struct Shf {
  static constexpr bool left = Way == Direction::left;
  static constexpr bool is_signed = Type == ShfType::s32 || Type == ShfType::s64;
  static constexpr unsigned limit = Type == ShfType::u32 || Type == ShfType::s32 ? 32 : 64;

  template <Word W>
  static BITORACLE_FN OutcomeOf<W> evaluate(W lo, W n, W hi) {
    const W fill = is_signed && !left ? is_set(hi, 31) & ones(32) : W(0);
    // The word that is kept, and the one that follows it in.
    const bool leads = left == (Kept == Half::high);
    const W kept = Kept == Half::high ? hi : lo;
    const W next = !leads ? fill : left ? lo : hi;
    const W count = amount<How, limit>(n);
    if constexpr (limit == 32) return result<32>(funnel_shift<32, Way>(kept, next, count));
    const W is_far = is_less(W(32), count);
    return result<32>(funnel_shift<32, Way>(select(is_far, next, kept), select(is_far, fill, next),
                                            count - (is_far & 32)));
  }

  // It ends in a null, as the C API promises.
  static constexpr auto letters = [] {
    std::array<char, sizeof("sass.shf.l.w.u32.hi")> name{};
    std::size_t size = 0;
    for (const std::string_view part :
         {"sass.shf", left ? ".l" : ".r", How == Mode::wrap ? ".w" : "", is_signed ? ".s" : ".u",
          limit == 32 ? "32" : "64", Kept == Half::high ? ".hi" : ""}) {
      for (const char letter : part) name[size++] = letter;
    }
    return name;
  }();

  static constexpr std::array summaries{"shift hi:lo left and keep the low word",
                                        "shift hi:lo left and keep the high word",
                                        "shift hi:lo right and keep the low word",
                                        "shift hi:lo right and keep the high word",
                                        "shift hi:lo right with its sign, and keep the low word",
                                        "shift hi:lo right with its sign, and keep the high word"};

  static constexpr Form form = sass_form(
      {.name = letters.data(),
       .summary = summaries[(left        ? 0U
                             : is_signed ? 4U
                                         : 2U) +
                            static_cast<unsigned>(Kept)],
       .operands = {{"lo", 32}, {"n", 32, Role::count}, {"hi", 32}},
       .diagram = Diagram::moved_bits,
       .rules = {amount_rule<How, limit, 1>},
       .remark = "The count is in the middle. All 64 bits shift, whatever the type: it sets only "
                 "the count's limit and, going right, the fill."});
};

template <Direction Way, Mode How, ShfType... Types>
struct ShfRowsOf
    : Rows<Rows<Shf<Way, How, Types, Half::low>, Shf<Way, How, Types, Half::high>>...> {};

template <Direction Way, Mode How>
struct ShfRowsOfAllTypes
    : ShfRowsOf<Way, How, ShfType::u32, ShfType::s32, ShfType::u64, ShfType::s64> {};

using ShfRows = Rows<ShfRowsOfAllTypes<Direction::left, Mode::clamp>,
                     ShfRowsOfAllTypes<Direction::left, Mode::wrap>,
                     ShfRowsOfAllTypes<Direction::right, Mode::clamp>,
                     ShfRowsOfAllTypes<Direction::right, Mode::wrap>>;

template <Direction Way, Mode How, ShfType Type, Half Kept>
BITORACLE_FN Result<std::uint32_t> shf(std::uint32_t lo, std::uint32_t n, std::uint32_t hi) {
  return to_result<std::uint32_t>(Shf<Way, How, Type, Kept>::template evaluate<Scalar>(lo, n, hi));
}

}  // namespace bitoracle::sass
