// A proof is about the product only if each Word does the same.
#include "proofs/primitives.hpp"

#include <bitoracle/batch.hpp>
#include <bitoracle/catch2.hpp>
#include <bitoracle/x86/pdep_pext.hpp>

#include <algorithm>
#include <iostream>
#include <random>

#include "batch/stepwise.hpp"
#include "batch/vector.hpp"
#include "proofs/diagrams.hpp"
#include "proofs/terms.hpp"

namespace proofs {
namespace {

bool can_run(std::string_view path) {
  return std::ranges::count(bitoracle::batch_paths(), path) != 0;
}

template <class Lane>
void require_primitives_agree(Lane a, Lane b) {
  using namespace bitoracle;
  constexpr unsigned bits = width_of<Lane>;
  const auto integers = primitives<bits, Scalar>(a, b);
  const auto terms = primitives<bits, Term>(a, b);
  const auto diagrams = primitives<bits, Diagrams<bits>>(a, b);
  Answers solved{};
  Answers computed{};
  Answers drawn{};
  for (std::size_t i = 0; i < primitive_count; ++i) {
    solved[i] = terms[i].expr.simplify().get_numeral_uint64() & ones(bits);
    computed[i] = integers[i].bits() & ones(bits);
    for (unsigned bit = 0; bit < bits; ++bit)
      drawn[i] |= static_cast<std::uint64_t>(diagrams[i].bits[bit] != bddfalse) << bit;
  }
  INFO(bits << " bits: " << a << ", " << b);
  REQUIRE(computed == solved);
  REQUIRE(drawn == solved);
  REQUIRE(on_lanes<BITORACLE_SIMD::Vector<Lane>>(a, b) == solved);
  for (const auto& [name, path] : {std::pair("avx2", avx2_path), {"avx512", avx512_path}}) {
    INFO(name);
    if (can_run(name))
      REQUIRE((bits == 32 ? path.on_32_bits(std::uint32_t(a), std::uint32_t(b))
                          : path.on_64_bits(a, b)) == solved);
  }
}

void require_tuned_blocks_agree(std::string_view name, const WidePath& path) {
  if (!can_run(name)) {
    std::cout << "SKIPPED: this CPU cannot run the batch path " << name << '\n';
    return;
  }
  SECTION("parts") { REQUIRE(path.wrong_on_parts_of_words() == 0); }
  SECTION("all words") { REQUIRE(path.wrong_on_all_32_bit_words() == 0); }
}

// What steers comes first among the variables.
template <unsigned Width, unsigned Bits>
void prove_stepwise_blocks() {
  using namespace bitoracle;
  using W = Diagrams<Bits>;
  INFO(Width << " bits of " << Bits);
  const W first = W::of([](unsigned i) { return bdd_ithvar(static_cast<int>(i)); });
  const W second = W::of([](unsigned i) { return bdd_ithvar(static_cast<int>(Bits + i)); });
  const auto same = [](const W& a, const W& b) { return (is_equal(a, b).bits[0] == bddtrue) != 0; };
  const W data = second & ones(Width);
  // A rank is the count below some set bit, or is at least the count of all. Case by case, the
  // diagrams stay small.
  for (unsigned place = 0; place <= Width; ++place) {
    const W a = (data | (W(1) << place)) & ones(Width);
    const W below = count_ones<Width>(a & ones(place));
    const W rank = place < Width ? below : select(is_less(first, below), below, first);
    REQUIRE(same(stepwise::ranked_set_bit<Width>(a, rank), ranked_set_bit<Width>(a, rank)));
  }
  if constexpr (Width >= 32) {
    REQUIRE(same(stepwise::extract<Width>(second, first), x86::extract<Width>(second, first)));
    REQUIRE(same(stepwise::deposit<Width>(second, first), x86::deposit<Width>(second, first)));
  }
}

}  // namespace

TEST_CASE("each primitive means the same on integers, SIMD lanes, diagrams and solver terms") {
  using bitoracle::ones;
  start_diagrams();
  std::vector<std::uint64_t> values{
      0, 1, 31, 32, 33, 63, 64, 65, 256, 1ULL << 31, ones(32), 1ULL << 32, 1ULL << 63, ones(64)};
  std::generate_n(std::back_inserter(values), 12, std::mt19937_64(1));
  for (const std::uint64_t a : values) {
    for (const std::uint64_t b : values) {
      require_primitives_agree(a, b);
      require_primitives_agree(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b));
    }
  }
}

TEST_CASE("the stepwise building blocks are proved equal to the plain ones") {
  start_diagrams();
  prove_stepwise_blocks<8, 32>();
  prove_stepwise_blocks<16, 32>();
  prove_stepwise_blocks<32, 32>();
  prove_stepwise_blocks<32, 64>();
  prove_stepwise_blocks<64, 64>();
}

TEST_CASE("the building blocks for AVX2 equal the plain ones", "[.][avx2]") {
  require_tuned_blocks_agree("avx2", avx2_path);
}

TEST_CASE("the building blocks for AVX-512 equal the plain ones", "[.][avx512]") {
  require_tuned_blocks_agree("avx512", avx512_path);
}

}  // namespace proofs
