#include <bitoracle/prove.hpp>

#include "prove/search.hpp"
#include "support/support.hpp"

using namespace bitoracle;

namespace {

Op any_op() {
  return static_cast<Op>(*rc::gen::resize(
      100, rc::gen::inRange(static_cast<int>(Op::bit_not), static_cast<int>(Op::remainder) + 1)));
}

std::uint64_t any_word() {
  const std::uint64_t bits = *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
  return *rc::gen::element(bits, bits & 0xffffffff, bits & 63, bits & 3, ones(bits & 63),
                           ~(bits & 3), bits << (bits & 63));
}

// One random graph over two inputs of 4 bits, as terms and as plain values at each input.
struct RandomCircuit {
  RandomCircuit() {
    for (const unsigned low_bit : {0U, 4U}) {
      terms.push_back(circuit.new_input(4));
      values.emplace_back();
      for (std::uint64_t input = 0; input < 256; ++input)
        values.back().push_back((input >> low_bit) & 15);
    }
    for (int step = 0; step < 12; ++step) {
      terms.emplace_back(any_word());
      values.emplace_back(256, terms.back().least());
      const Op op = any_op();
      const auto pick = [&] {
        return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, terms.size()));
      };
      const std::size_t a = *rc::gen::element(terms.size() - 2, pick());
      const std::size_t b = op == Op::bit_not ? a : pick();
      terms.push_back(Term::combine(op, terms[a], terms[b]));
      values.emplace_back();
      for (std::size_t input = 0; input < 256; ++input)
        values.back().push_back(
            detail::apply_op<Scalar>(op, values[a][input], values[b][input]).bits());
    }
  }

  Circuit circuit;
  std::vector<Term> terms;
  std::vector<std::vector<std::uint64_t>> values;
};

}  // namespace

TEST_CASE("a bit that is called known is the same for all values of the unknown ones") {
  CHECK(rc::check([] {
    for (int round = 0; round < 40; ++round) {
      const Op op = any_op();
      const std::uint64_t a = any_word();
      const std::uint64_t b = op == Op::bit_not ? a : any_word();
      const std::uint64_t in_a = any_word() & any_word();
      const std::uint64_t in_b = op == Op::bit_not ? in_a : any_word() & any_word();
      const auto known = Partial<Scalar>::of(op, {a & ~in_a, in_a}, {b & ~in_b, in_b});
      RC_ASSERT((detail::apply_op<Scalar>(op, a, b) & ~known.unknown).bits() == known.value.bits());
    }
  }));
}

TEST_CASE("folding keeps a graph's values, and lanes and diagrams find exactly those") {
  CHECK(rc::check([] {
    RandomCircuit made;
    const std::size_t at =
        *rc::gen::resize(100, rc::gen::inRange<std::size_t>(2, made.terms.size())) | 1;
    const std::vector<std::uint64_t>& values = made.values[at];
    const Formula whole = made.circuit.formula({made.terms[at]});
    for (std::uint64_t input = 0; input < 256; ++input)
      RC_ASSERT(proving::values_at(whole, {input & 15, input >> 4})[0] == values[input]);

    const std::uint64_t mask = any_word();
    for (const std::uint64_t wanted : {values[any_word() & 255] & mask, (values[0] + 1) & mask}) {
      const bool occurs =
          std::ranges::any_of(values, [&](std::uint64_t one) { return (one & mask) == wanted; });
      const Formula question = made.circuit.formula({is_equal(made.terms[at] & mask, wanted) & 1});
      const auto never = proving::Clock::time_point::max();
      for (const auto& found :
           {proving::sweep(question, never), proving::draw_diagrams(question, 100'000, never)}) {
        RC_ASSERT(found.is_decided() && found.is_found() == occurs);
        if (occurs) RC_ASSERT((values[found.point[0] + 16 * found.point[1]] & mask) == wanted);
      }
    }
  }));
}

TEST_CASE("programs are evaluated, traced and proved from C++") {
  const Program rotate("x << 8 | x >> 24");
  CHECK(rotate.evaluate({{"x", 0x11223344}}).result.value == 0x22334411);
  CHECK(to_string(rotate.bits().bits[0]) == "x[24]");
  CHECK(prove(rotate, Program("rol edi, 8 edi=x")));
  const Proof wrong = prove("__clz(x)", "31 - bsr(x)");
  REQUIRE(wrong.counterexample);
  CHECK(wrong.counterexample->inputs == NamedValues{{"x", 0}});
}
