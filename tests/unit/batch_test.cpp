#include <cfenv>
#include <cstring>
#include <numeric>

#include "batch/kernel.hpp"
#include "support/support.hpp"

using namespace support;

namespace {

// A column in the narrowest element that holds `width` bits, one byte off alignment.
class Buffer {
 public:
  Buffer(std::size_t rows, unsigned width)
      : rows_(rows), element_(std::bit_ceil((width + 7) / 8)), bytes_(1 + rows * element_) {}

  void set(std::size_t row, std::uint64_t value) {
    std::memcpy(&bytes_[1 + row * element_], &value, element_);
  }
  std::uint64_t get(std::size_t row) const {
    std::uint64_t value = 0;
    std::memcpy(&value, &bytes_[1 + row * element_], element_);
    return value;
  }
  template <class Column>
  Column as() {
    return {bytes_.data() + 1, rows_, element_};
  }

 private:
  std::size_t rows_;
  std::size_t element_;
  std::vector<unsigned char> bytes_;
};

void require_batch_equals_scalar(const Instruction& instruction, std::size_t count, Profile profile,
                                 std::size_t path) {
  const Form& form = instruction.form();
  const CaseBatch batch = batch_of(form, *sample_cases(form, count, count));
  const std::size_t rows = batch.rows();
  std::vector<Buffer> in;
  in.reserve(slot_count);
  InputColumns inputs;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (form.slot_width(slot) == 0) continue;
    in.emplace_back(rows, slot == flags_slot ? 16 : form.slot_width(slot));
    for (std::size_t row = 0; row < rows; ++row) in.back().set(row, batch.column(slot)[row]);
    inputs[slot] = in.back().as<InputColumn>();
  }
  OutcomeOf<Buffer> out{{rows, form.result_width}, {rows, 64}, {rows, 16}, {rows, 32}};
  evaluate_batch(instruction, inputs,
                 {out.value.as<OutputColumn>(), out.defined.as<OutputColumn>(),
                  out.flags.as<OutputColumn>(), out.flags_defined.as<OutputColumn>()},
                 profile, path);
  // An x86 register cut to its operating size takes a kernel of its own.
  const unsigned narrowest = form.own_width();
  Buffer narrow_value(rows, narrowest);
  Buffer flags_beside(rows, 16);
  evaluate_batch(
      instruction, inputs,
      {.value = narrow_value.as<OutputColumn>(), .flags = flags_beside.as<OutputColumn>()}, profile,
      path);

  std::size_t row = 0;
  for (std::size_t i = 0; i < batch.cases(); ++i) {
    const CaseLine line{&instruction, batch.lanes_of(i)};
    for (const Outcome& scalar : evaluate(line, profile)) {
      const Outcome batched{out.value.get(row), out.defined.get(row), out.flags.get(row),
                            out.flags_defined.get(row)};
      if (batched != scalar || narrow_value.get(row) != (scalar.value & ones(narrowest)) ||
          flags_beside.get(row) != scalar.flags)
        FAIL(line << " under " << name_of(profile) << " gives " << batched);
      ++row;
    }
  }
}

}  // namespace

TEST_CASE("every batch path equals scalar evaluation, at odd lengths and unaligned") {
  for (std::size_t path = 0; path < batch_paths().size(); ++path) {
    INFO(batch_paths()[path]);
    for (const Instruction& instruction : instructions()) {
      for (const Profile profile : profiles_of(instruction.form())) {
        for (const std::size_t count : {1U, 7U, 67U, 1031U}) {
          // How a long batch is cut into blocks does not depend on the profile.
          if (count > 67 && profile != Profile::portable) continue;
          require_batch_equals_scalar(
              instruction, instruction.form().across_warp ? count % 50 : count, profile, path);
        }
      }
    }
  }
  SUCCEED();
}

TEST_CASE("a batch works in place, with constant operands") {
  for (std::size_t path = 0; path < batch_paths().size(); ++path) {
    std::vector<std::uint32_t> words(777, 0xdeadbeef);
    evaluate_batch(find_instruction("bswap.32"), {{words}}, {.value = words}, Profile::portable,
                   path);
    CHECK(words == std::vector<std::uint32_t>(777, 0xefbeadde));
    evaluate_batch(find_instruction("bfe.u32"), {{words, 8, 12}}, {.value = words},
                   Profile::portable, path);
    CHECK(words == std::vector<std::uint32_t>(777, 0xead));
  }
}

TEST_CASE("a shuffle works in place") {
  for (std::size_t path = 0; path < batch_paths().size(); ++path) {
    std::vector<std::uint32_t> words(std::size_t{32} * 9);
    std::iota(words.begin(), words.end(), 0);
    evaluate_batch(find_instruction("shfl.sync.bfly.b32"), {{words, 31, 31, 0xffffffff}},
                   {.value = words}, Profile::portable, path);
    for (std::size_t row = 0; row < words.size(); ++row) REQUIRE(words[row] == (row ^ 31));
  }
}

TEST_CASE("a function outside the table runs in batches as it does alone") {
  for (std::size_t path = 0; path < batch_paths().size(); ++path) {
    for (const char* name : {"__builtin_clz", "__builtin_popcountll", "std::rotl.u32"}) {
      for (const std::size_t count : {1U, 300U})
        require_batch_equals_scalar(find_instruction(name), count, Profile::portable, path);
    }
  }
  SUCCEED();
}

TEST_CASE("a signed column stands for its two's complement, if that fits") {
  for (std::size_t path = 0; path < batch_paths().size(); ++path) {
    const auto popc = [&]<class Element>(const char* name, Element element) {
      const std::vector<Element> elements(70, element);
      InputColumn column(elements.data(), elements.size(), sizeof(Element));
      column.is_signed = true;
      std::vector<std::uint32_t> counts(elements.size());
      evaluate_batch(find_instruction(name), {{column}}, {.value = counts}, Profile::portable,
                     path);
      REQUIRE(counts.front() == counts.back());
      return counts[0];
    };
    CHECK(popc("popc.b64", std::int8_t{-2}) == 63);
    CHECK(popc("popc.b32", std::int16_t{-1}) == 32);
    CHECK(popc("popc.b32", -(std::int64_t{1} << 31)) == 1);
    CHECK(popc("popc.b32", std::int64_t{0xffffffff}) == 32);
    CHECK(popc("cl.popcount.u8", std::int32_t{-1}) == 8);
    CHECK(contains(input_error_of([&] { popc("popc.b32", std::int64_t{-0x80000001LL}); }),
                   "-0x80000001 does not fit"));
    CHECK(contains(input_error_of([&] { popc("cl.popcount.u8", std::int16_t{256}); }),
                   "0x100 does not fit"));
  }
}

TEST_CASE("a batch refuses just the literals that one case refuses") {
  for (const char* name : {"a64.ubfx.32", "a64.ubfm.32"}) {
    const Instruction& field = find_instruction(name);
    for (const std::uint8_t first : std::to_array<std::uint8_t>({0, 1, 31, 32, 255})) {
      for (const std::uint8_t second : std::to_array<std::uint8_t>({0, 1, 2, 31, 32, 33, 255})) {
        std::vector<std::uint8_t> firsts(1100, 0), seconds(1100, 1);
        firsts.back() = first;
        seconds.back() = second;
        std::vector<std::uint32_t> value(1100);
        const auto run = [&] { evaluate_batch(field, {{1, firsts, seconds}}, {.value = value}); };
        if (field.form().accepts({{1, first, second}})) {
          CHECK_NOTHROW(run());
        } else {
          CHECK(input_error_of(run) == input_error_of([&] {
                  field.evaluate({{1, first, second}});
                }));
        }
      }
    }
  }
}

TEST_CASE("the comparing kernels count the same bits, and see any wrong one") {
  for (const Instruction& instruction : instructions()) {
    if (best_path().kernels[instruction.row()].comparing == nullptr) continue;
    const CaseBatch batch = batch_of(instruction.form(), *sample_cases(instruction.form(), 1, 64));
    for (const Profile profile : profiles_of(instruction.form())) {
      INFO(instruction.form().name << " under " << name_of(profile));
      std::vector<Outcome> right;
      std::vector<std::uint64_t> value, flags;
      for (std::size_t row = 0; row < batch.rows(); ++row) {
        const Outcome& one = right.emplace_back(instruction.evaluate(batch.row(row), profile));
        value.push_back(one.value | ~one.defined);
        flags.push_back(one.flags | ~one.flags_defined);
      }
      const auto compare = [&] {
        return compare_by_kernel(instruction, batch, value, flags, profile).value();
      };
      REQUIRE(compare().wrong == 0);
      REQUIRE(compare().bits_compared == judge(right, right).bits_compared);
      for (std::size_t row = 0; row < batch.rows(); ++row) {
        for (const auto& [cell, defined] : {std::pair(&value[row], right[row].defined),
                                            {&flags[row], right[row].flags_defined}}) {
          *cell = ~*cell;
          REQUIRE(compare().wrong == defined);
          *cell = ~*cell;
        }
      }
    }
  }
}

TEST_CASE("a batch leaves the caller's floating-point flags alone") {
  const Instruction& clz = find_instruction("clz.b32");
  std::vector<std::uint32_t> words(64, 0xffffffff);
  std::feclearexcept(FE_ALL_EXCEPT);
  evaluate_batch(clz, {{words}}, {.value = words});
  CHECK(std::fetestexcept(FE_ALL_EXCEPT) == 0);
  CHECK(words[0] == 0);
}

TEST_CASE("a batch refuses what does not fit, before it writes anything") {
  const Instruction& clz = find_instruction("clz.b32");
  std::vector<std::uint64_t> wide(1000, 1);
  wide.back() = 0x100000000;
  const std::vector<std::uint64_t> before = wide;
  std::vector<std::uint32_t> shorter(999);
  std::vector<std::uint16_t> narrow(999);
  CHECK(contains(input_error_of([&] { evaluate_batch(clz, {{wide}}, {.value = wide}); }),
                 "0x100000000 does not fit"));
  CHECK(wide == before);
  CHECK(contains(input_error_of([&] { evaluate_batch(clz, {{shorter}}, {.value = wide}); }),
                 "differ in length"));
  CHECK(contains(input_error_of([&] { evaluate_batch(clz, {{shorter}}, {.value = narrow}); }),
                 "does not fit 16 bits"));
  CHECK(contains(input_error_of([&] { evaluate_batch(clz, {{shorter}}, {}); }),
                 "at least one output"));
  CHECK(contains(
      input_error_of([&] { evaluate_batch(find_instruction("%laneid"), {}, {.value = shorter}); }),
      "whole warps"));
  std::vector<std::uint32_t> none;
  CHECK_NOTHROW(evaluate_batch(clz, {{none}}, {.value = none}));
}
