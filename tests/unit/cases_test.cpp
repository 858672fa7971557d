#include <algorithm>
#include <set>

#include "support/support.hpp"

using namespace support;

namespace {

template <class Key>
auto distinct(std::string_view name, std::uint64_t count, Key key) {
  const Form& form = find_instruction(name).form();
  const CaseBatch batch = batch_of(form, *sample_cases(form, 1, count));
  std::set<decltype(key(Inputs{}))> keys;
  for (std::size_t row = 0; row < batch.rows(); ++row) keys.insert(key(batch.row(row)));
  return keys;
}

}  // namespace

TEST_CASE("a case depends on the seed and its index alone") {
  for (const Instruction& instruction : instructions()) {
    const Form& form = instruction.form();
    INFO(form.name);
    for (const auto& cases : {sample_cases(form, 5, 40), sweep_cases(form, 5)}) {
      if (cases->size() < 40) continue;
      CaseBatch whole(form);
      CaseBatch part(form);
      cases->fill(0, 40, whole);
      cases->fill(33, 7, part);
      CHECK(part.lanes_of(6) == whole.lanes_of(39));
    }
  }
  const Form& form = find_instruction("brev.b64").form();
  CHECK(batch_of(form, *sample_cases(form, 1, 9999)).row(9998) !=
        batch_of(form, *sample_cases(form, 2, 9999)).row(9998));
}

TEST_CASE("the planned cases enumerate the low bytes of control operands", "[long]") {
  const auto low_bytes = [](const Inputs& in) {
    return (in[2] | in[3]) < 256 ? (in[2] << 8) | in[3] : 0;
  };
  const auto planned = [](std::string_view name) {
    return sample_sizes(find_instruction(name).form()).planned;
  };
  CHECK(distinct("bfi.b64", planned("bfi.b64"), low_bytes).size() == 65536);
  CHECK(distinct("prmt.b32", planned("prmt.b32"), [](const Inputs& in) {
          return in[2] & 0xffff;
        }).size() == 65536);
  CHECK(distinct("bextr.64", planned("bextr.64"), [](const Inputs& in) {
          return in[1] & 0xffff;
        }).size() == 65536);
  CHECK(distinct("lop3.b32", planned("lop3.b32"), [](const Inputs& in) { return in[3]; }).size() ==
        256);
}

TEST_CASE("the default count of verify has every planned case") {
  for (const Instruction& instruction : instructions())
    CHECK(sample_sizes(instruction.form()).planned < 1U << 20);
}

TEST_CASE("even a few cases dirty the bits that should be ignored") {
  CHECK(distinct("bfe.u32", 100, [](const Inputs& in) { return in[1] > 0xff; }).size() == 2);
  CHECK(distinct("prmt.b32", 100, [](const Inputs& in) { return in[2] > 0xffff; }).size() == 2);
  const auto dirty_zero = [](const Inputs& in) {
    return (in[0] & 0xffff) == 0 && in[0] != 0 && in.dest != 0 && in.flags == 0x8d5;
  };
  CHECK(distinct("bsr.16", 200, dirty_zero).contains(true));
}

TEST_CASE("a small form gets each input once, and says so") {
  const Form& form = find_instruction("cl.rotate.u8").form();
  CHECK(sample_cases(form, 1, 65535)->coverage() == Coverage::sampled);
  CHECK(sample_cases(form, 1, 100000)->coverage() == Coverage::exhaustive);
  CHECK(sample_cases(form, 1, 100000)->size() == 65536);
  CHECK(distinct("cl.rotate.u8", 100000, [](const Inputs& in) { return in.operands; }).size() ==
        65536);
}

TEST_CASE("a sweep is exhaustive up to 32 operand bits") {
  const Form& form = find_instruction("lzcnt.32").form();
  const auto cases = sweep_cases(form, 1);
  REQUIRE(cases->size() == 0x100000000);
  CaseBatch batch(form);
  cases->fill(0xffffffff, 1, batch);
  CHECK((batch.row(0)[0] & 0xffffffff) == 0xffffffff);
  CHECK(sweep_cases(find_instruction("rol.16").form(), 1)->size() == 1U << 24);
  CHECK(sweep_cases(find_instruction("bfe.u32").form(), 1)->coverage() == Coverage::edge_swept);
}

TEST_CASE("lanes that name each other as members agree, so that no GPU waits for ever") {
  const Form& form = find_instruction("shfl.sync.idx.b32").form();
  const CaseBatch batch = batch_of(form, *sample_cases(form, 1, 1000));
  unsigned partial = 0;
  for (std::size_t i = 0; i < batch.cases(); ++i) {
    const std::vector<Inputs> lanes = batch.lanes_of(i);
    partial += lanes[0][3] != 0xffffffff ? 1U : 0U;
    for (const Inputs& lane : lanes) {
      for (unsigned other = 0; other < warp_size; ++other) {
        if (((lane[3] >> other) & 1) != 0 && lanes[other][3] != lane[3]) FAIL("case " << i);
      }
    }
  }
  CHECK(partial > 100);
}
