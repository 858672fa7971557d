// Judging a result against the model.
#pragma once

#include <bitoracle/detail/outcome.hpp>

#include <bit>
#include <cstdint>
#include <span>

namespace bitoracle {

template <class W>
struct Comparison {
  W compared;
  W wrong;
};

// The one comparison, on integers or SIMD lanes. A bit counts when the model defines it and the
// claim asserts it.
template <class W>
constexpr Comparison<W> compare_bits(W right, W defined, W claimed, W asserted) {
  const W compared = defined & asserted;
  return {compared, (right ^ claimed) & compared};
}

struct Verdict {
  std::uint64_t wrong_value_bits = 0;  // in any lane
  std::uint64_t wrong_flag_bits = 0;
  unsigned bits_compared = 0;
  unsigned bits_undefined = 0;  // claimed, but the model cannot judge them

  bool conforms() const { return (wrong_value_bits | wrong_flag_bits) == 0; }
};

// Without a CPU's option, std::popcount is a call. Most masks here are empty.
inline unsigned ones_in(std::uint64_t mask) {
  return mask == 0 ? 0 : static_cast<unsigned>(count_ones<64>(Scalar(mask)).bits());
}

inline Verdict judge(std::span<const Outcome> model, std::span<const Outcome> claimed) {
  Verdict verdict;
  for (std::size_t lane = 0; lane < claimed.size(); ++lane) {
    const Outcome& right = model[lane];
    const Outcome& claim = claimed[lane];
    const auto value = compare_bits(right.value, right.defined, claim.value, claim.defined);
    const auto flags =
        compare_bits(right.flags, right.flags_defined, claim.flags, claim.flags_defined);
    verdict.wrong_value_bits |= value.wrong;
    verdict.wrong_flag_bits |= flags.wrong;
    verdict.bits_compared += ones_in(value.compared) + ones_in(flags.compared);
    verdict.bits_undefined +=
        ones_in(claim.defined ^ value.compared) + ones_in(claim.flags_defined ^ flags.compared);
  }
  return verdict;
}

// The numbers are the command's exit status.
enum class Conclusion { conforms = 0, mismatch = 1, incomplete = 3 };

constexpr Conclusion conclude(bool has_mismatch, bool is_incomplete) {
  return has_mismatch    ? Conclusion::mismatch
         : is_incomplete ? Conclusion::incomplete
                         : Conclusion::conforms;
}

}  // namespace bitoracle
