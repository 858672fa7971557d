#include <bit>

#include "support/support.hpp"

using namespace support;
using std::uint16_t, std::uint32_t, std::uint64_t;

namespace {

constexpr CheckOptions quick{.count = 2000};

int count_set_bits(uint32_t x) { return std::popcount(x); }

}  // namespace

TEST_CASE("a failed check prints a case line with its rule and seed") {
  const Report report = check("clz.b32", [](uint32_t x) { return std::countl_zero(x | 1); },
                              {.seed = 9, .count = 2000});
  CHECK_THAT(report, !Conforms());
  CHECK(
      contains(report.text, "\nclz.b32 0x0 -> 0x1f  # expected 0x20; rule zero-source; seed 9\n"));
}

TEST_CASE("a check that compares nothing is a failure") {
  const Report filtered = check(
      "popc.b32", count_set_bits, [](uint32_t) { return false; }, quick);
  CHECK_FALSE(filtered);
  CHECK(contains(filtered.text, "no case passed the filter"));
  const Report undefined = check(
      "bswap.16", [](uint16_t x) { return x; }, quick);
  CHECK_FALSE(undefined);
  CHECK(contains(undefined.text, "no bit of these cases is defined"));
}

TEST_CASE("the function never sees a case that the filter refuses, even while shrinking") {
  const auto wrong = [](uint32_t x) {
    if (x < 1000) FAIL("called with " << x);
    return 0;
  };
  const Report report = check(
      "popc.b32", wrong, [](uint32_t x) { return x >= 1000; }, quick);
  CHECK(report.mismatches == report.cases);
  CHECK(report.counterexample->lanes[0][0] <= 1024);
}

TEST_CASE("an x86 function gives the value alone, the register, or the register and flags") {
  const auto bits_per_case = [](const Report& report) {
    return report ? report.bits_compared / report.cases : 0;
  };
  const auto count = [](uint64_t x) {
    return static_cast<uint64_t>(std::countl_zero(static_cast<uint16_t>(x)));
  };
  const auto merged = [=](uint64_t x, uint64_t dest) { return (dest & ~ones(16)) | count(x); };
  CHECK(bits_per_case(check(
            "lzcnt.16", [](uint16_t x) { return std::countl_zero(x); }, quick)) == 16);
  CHECK(bits_per_case(check("lzcnt.16", merged, quick)) == 64);
  CHECK_FALSE(check(
      "lzcnt.16", [=](uint64_t x, uint64_t) { return count(x); }, quick));
  const auto with_flags = [=](uint64_t x, uint64_t dest, uint64_t) {
    return Registers{merged(x, dest), count(x) == 16 ? 0x1U : count(x) == 0 ? 0x40U : 0U};
  };
  CHECK(bits_per_case(check("lzcnt.16", with_flags, quick)) == 66);
  CHECK_FALSE(check(
      "lzcnt.16",
      [=](uint64_t x, uint64_t dest, uint64_t flags) {
        return Registers{merged(x, dest), flags};
      },
      quick));
}

TEST_CASE("an exhaustive check finds the one wrong input") {
  const auto nearly = [](uint16_t x) { return x == 0x9e37 ? 0 : std::popcount(x); };
  CHECK(check("popcnt.16", nearly, {.count = 100}));
  const Report report = check("popcnt.16", nearly, {.count = 100, .exhaustive = true});
  CHECK(report.cases == 65536);
  CHECK(report.mismatches == 1);
}

TEST_CASE("a function that cannot model the form is refused") {
  CHECK(contains(input_error_of([] { (void)check("bfe.u32", count_set_bits); }),
                 "takes (a, pos, len), not 1 parameter"));
  CHECK(contains(input_error_of([] { (void)check("popc.b64", count_set_bits); }),
                 "its parameter only 32"));
  CHECK(contains(input_error_of([] {
                   (void)check("popc.b64", [](uint64_t) { return 0; }, {.exhaustive = true});
                 }),
                 "too many"));
}

TEST_CASE("a parameter too narrow for a packed operand is refused, not confined") {
  const auto unpacked = [](uint32_t, std::uint8_t, std::uint8_t) { return 0U; };
  CHECK(contains(input_error_of([&] { (void)check("bextr.32", unpacked); }),
                 "control of bextr.32 has 16 bits"));
  CHECK(contains(input_error_of([&] {
                   (void)check("prmt.b32", [](uint32_t, uint32_t, std::uint8_t) { return 0U; });
                 }),
                 "has 16 bits"));
}

TEST_CASE("a result that does not fit is refused, not cut") {
  const auto uncut = [](uint64_t x, uint32_t count) { return count < 32 ? x << count : 0; };
  CHECK(
      contains(input_error_of([&] { (void)check("shl.b32", uncut); }), "does not fit the 32 bits"));
  CHECK(check(
      "bfind.u32", [](uint32_t x) { return 31L - std::countl_zero(x); }, quick));
}

TEST_CASE("a filter with a narrower parameter than the function's is refused") {
  const auto shift = [](uint32_t x, uint32_t count) { return count < 32 ? x << count : 1; };
  const auto narrow = [](uint32_t, std::uint8_t count) { return count < 32; };
  CHECK(
      contains(input_error_of([&] { (void)check("shl.b32", shift, narrow); }), "make it as wide"));
}

TEST_CASE("a filter or a pin for one selector still gets all its calls, and finds a rare fault") {
  uint64_t calls = 0;
  const auto high_halves = [&](uint32_t a, uint32_t b, uint32_t c) {
    calls += c == 0x7632 ? 1 : 0;
    return (a >> 16) | (b & 0xffff0000);
  };
  const auto nearly = [&](uint32_t a, uint32_t b, uint32_t c) {
    return high_halves(a, b, c) + (a == 0x80000000 ? 1 : 0);
  };
  const auto only_7632 = [](uint32_t, uint32_t, uint32_t c) { return c == 0x7632; };
  const CheckOptions pinned{.count = 5000, .pin = {{"c", 0x7632}}};

  CHECK(check("prmt.b32", high_halves, only_7632, {.count = 5000}).calls == 5000);
  const Report report = check("prmt.b32", high_halves, pinned);
  CHECK(calls == 10000);
  CHECK_THAT(report, Conforms());
  CHECK(contains(report.text, "# held fixed: c = 0x7632\n"));
  CHECK(check("prmt.b32", nearly, only_7632, {.count = 5000}).mismatches > 0);
  CHECK(format_case_line(*check("prmt.b32", nearly, pinned).counterexample) ==
        "prmt.b32 0x80000000, 0x0, 0x7632 -> 0x8001");
}

TEST_CASE("a filter on data leaves each selector data that shows its effect", "[long]") {
  const auto wrong_at_4140 = [](uint32_t a, uint32_t b, uint32_t c) {
    return c == 0x4140 ? 0 : find_instruction("prmt.b32").evaluate({{a, b, c}}).value;
  };
  const Report unpacking =
      check("prmt.b32", wrong_at_4140, [](uint32_t, uint32_t b, uint32_t) { return b == 0; });
  CHECK(unpacking.mismatches > 0);
  CHECK(contains(unpacking.text, "# the filter let through only: b = 0x0\n"));
  CHECK(check("prmt.b32", wrong_at_4140, [](uint32_t a, uint32_t b, uint32_t) {
          return a == b;
        }).mismatches > 0);
}

TEST_CASE("a handful of cases is no pass, unless they are all that there are") {
  const Report few = check("popc.b32", count_set_bits, [](uint32_t x) { return x < 3; });
  CHECK_FALSE(few);
  CHECK(contains(few.text, "3 calls are too few"));
  CHECK_FALSE(check("popc.b32", count_set_bits, {.count = 2}));
  CHECK(check("popc.b32", count_set_bits, {.pin = {{"a", -1}}}));
  const Report all = check("cl.popcount.u8", count_set_bits, [](uint32_t x) { return x < 3; });
  CHECK(contains(all.text, "conforms on all 3 cases"));
}

TEST_CASE("a pin must name an input, and fit it") {
  const auto error_for = [](Pins pins) {
    return input_error_of([&] { (void)check("popc.b32", count_set_bits, {.pin = pins}); });
  };
  CHECK(contains(error_for({{"dest", 1}}), "no input called 'dest'"));
  CHECK(contains(error_for({{"a", 0x100000000}}), "does not fit the 32 bits"));
  CHECK(contains(error_for({{"a", 1}, {"a", 2}}), "twice"));
}

TEST_CASE("a form that gives only flags needs them") {
  CHECK_FALSE(check(
      "bt.32", [](uint32_t x, uint32_t) { return x; }, quick));
  CHECK(check(
      "bt.32",
      [](uint64_t x, uint64_t i) {
        return Registers{x, (x >> (i % 32)) & 1};
      },
      quick));
}

TEST_CASE("a report says what was held fixed, not compared and left out") {
  const Report report =
      check("lzcnt.32", [](uint32_t x) { return std::countl_zero(x); }, {.count = 100});
  CHECK(contains(report.text,
                 "# held fixed: source has only its low 32 bits; dest = 0x0; flags = 0x0\n"));
  CHECK(contains(report.text, "# not compared: the upper 32 bits of the register; the flags\n"));
  CHECK(contains(report.text, "# left out: "));
  CHECK_FALSE(contains(check("popc.b32", count_set_bits).text, "#"));
}

TEST_CASE("the function is not called where nothing is defined") {
  const auto nth_set_bit = [](uint32_t value, int rank) {
    if (rank < 0 || rank > 31) throw std::domain_error("the precondition");
    for (; rank > 0; --rank) value &= value - 1;
    return value == 0 ? -1 : std::countr_zero(value);
  };
  const Report report = check("cuda.bit_fns.u32", nth_set_bit, quick);
  CHECK_THAT(report, Conforms());
  CHECK(report.calls == 2000);

  const auto members_only = [](unsigned lane, const WarpRegister& a, uint32_t b, uint32_t,
                               uint32_t members) {
    if (((members >> lane) & 1) == 0) throw std::domain_error("not a member");
    return a[lane ^ (b & 31)];
  };
  CHECK_THAT(check("shfl.sync.bfly.b32", members_only, {.count = 9000, .pin = {{"c", 31}}}),
             Conforms());
}

TEST_CASE("a function that throws fails, on a case that is shown") {
  const auto fragile = [](uint32_t x) {
    return x == 0x55555555 ? throw std::range_error("oops") : std::popcount(x);
  };
  const Report report = check("popc.b32", fragile);
  CHECK_FALSE(report);
  CHECK(contains(report.text, "the function threw on\npopc.b32 0x55555555\n# oops\n"));
  CHECK_THROWS_AS(std::rethrow_exception(report.thrown), std::range_error);
}

TEST_CASE("a counterexample cites only the rules that bear on its wrong bits") {
  const auto cited = [](std::string_view text, Profile profile = Profile::portable) {
    const CaseLine line = parse_case_line(text);
    std::string names;
    for (const Rule* rule : line.instruction->rules_broken_by(line.lanes, line.claimed, profile))
      names.append(rule->name);
    return names;
  };
  CHECK(cited("rol.32 0x40000000, 2 -> 1 flags=0x0").empty());
  CHECK(cited("rol.32 0x40000000, 2 -> 1 flags=0x1", Profile::amd_zen3) == "undefined-overflow");
  CHECK(cited("blsi.32 0 -> 1 flags=0x40").empty());
  CHECK(cited("blsi.32 0 -> 0 flags=0x41") == "zero-source");
  CHECK(cited("prmt.b32 0x80, 0, 0x8000 -> 0xff808081").empty());
  CHECK(cited("prmt.b32 0x80, 0, 0x8000 -> 0x80808080") == "sign-replicated");

  const auto no_carry = [](uint64_t x, uint64_t count) {
    return Registers{std::rotl(static_cast<uint32_t>(x), static_cast<int>(count % 32)), 0};
  };
  const Report report = check("rol.32", no_carry, {.count = 2000, .pin = {{"count", 5}}});
  CHECK(report.mismatches > 0);
  CHECK_FALSE(contains(report.text, "OF is undefined"));
}

TEST_CASE("RapidCheck shrinks a generated case to the simplest") {
  const auto is_long = [](const CaseLine& line) { return line.lanes[0][2] >= 32; };
  auto shrinkable =
      rc::gen::suchThat(gen::case_of("bfe.u32"), is_long)(rc::Random(), rc::kNominalSize);
  CHECK(rc::toString(rc::shrinkable::findLocalMin(shrinkable, is_long).first) ==
        "bfe.u32 0x0, 0x0, 0x20");
}
