// What must hold for every row, so that a new row cannot get it wrong quietly.
#include <algorithm>
#include <set>

#include "support/support.hpp"

using namespace support;

TEST_CASE("each row is complete, and its name is its own") {
  std::set<std::string_view> names;
  for (const Instruction& instruction : instructions()) {
    const Form& form = instruction.form();
    INFO(form.name);
    CHECK(names.insert(form.name).second);
    CHECK(std::min(form.width, form.result_width) >= 8);
    CHECK_FALSE(form.summary.empty());
    CHECK_FALSE(form.section.empty());
    CHECK(form.name.starts_with(form.family->prefix));
    // `verify` would pass over a family whose back end it does not know.
    const std::string_view backend = form.family->backend;
    CHECK((backend.empty() || std::ranges::count(backend_names, backend) == 1));
    CHECK((form.needs.ptx != 0) == (form.family->backend == "cuda"));
    for (const Operand& operand : form.operands)
      CHECK((operand.selecting_bits != 0) == (operand.role == Role::selector));
  }
}

TEST_CASE("generated cases reach every rule, and a rule explains every undefined bit") {
  for (const Instruction& instruction : instructions()) {
    const Form& form = instruction.form();
    INFO(form.name);
    const CaseBatch batch = batch_of(form, *sample_cases(form, 1, form.across_warp ? 200 : 2000));
    std::set<const Rule*> reached;
    for (std::size_t i = 0; i < batch.cases(); ++i) {
      const CaseLine line{&instruction, batch.lanes_of(i)};
      const std::vector<const Rule*> rules = instruction.rules_for(line.lanes);
      reached.insert(rules.begin(), rules.end());
      const bool explained = std::ranges::count(rules, RuleKind::undefined, &Rule::kind) > 0;
      const bool undefined = std::ranges::any_of(evaluate(line), [&](const Outcome& outcome) {
        return outcome.defined != ones(form.result_width) ||
               outcome.flags_defined != form.flags_out_mask();
      });
      if (explained != undefined) FAIL(line);
    }
    for (const Rule& rule : form.rules) {
      INFO(rule.name);
      CHECK((rule.kind == RuleKind::compiler_fault || rule.kind == RuleKind::alias ||
             reached.contains(&rule)));
    }
  }
}

TEST_CASE("undefined bits read 0, and a profile only adds to portable") {
  for (const Instruction& instruction : instructions()) {
    const Form& form = instruction.form();
    const auto cases = gen::case_of(instruction);
    REQUIRE(rc::check(std::string(form.name), [&] {
      const CaseLine line = *cases;
      const std::vector<Outcome> portable = evaluate(line);
      for (const ProfileInfo& info : profiles) {
        const std::vector<Outcome> outcomes = evaluate(line, info.profile);
        for (const Outcome& outcome : outcomes) {
          RC_ASSERT(((outcome.value & ~outcome.defined) |
                     (outcome.flags & ~outcome.flags_defined)) == 0U);
        }
        if (info.family != form.family->name) RC_ASSERT(outcomes == portable);
        if (form.alias_rule(info.profile) != nullptr) continue;
        const Verdict verdict = judge(outcomes, portable);
        RC_ASSERT(verdict.conforms() && verdict.bits_undefined == 0U);
      }
    }));
  }
}

TEST_CASE("names are found in any case, and a near miss gets suggestions") {
  CHECK(find_instruction("BFE.U32").form().name == "bfe.u32");
  CHECK(find_profile("AMD-Zen3") == Profile::amd_zen3);
  const auto error_for = [](const std::string& name) {
    return input_error_of([&] { find_instruction(name); });
  };
  CHECK(error_for("bfe.b32") == "unknown form 'bfe.b32'; did you mean bfe.u32 or bfe.s32?");
  CHECK(contains(error_for("bswap"), "bswap.16, bswap.32 or bswap.64"));
  CHECK(contains(error_for("lzcnnt.32"), "did you mean lzcnt.32?"));
  CHECK(contains(error_for("vpshufbitqmb"), "bitoracle list"));
  CHECK(contains(error_for("\x1b[2J"), "'\\x1b[2J'"));
  CHECK(error_for(std::string(60000, 'x')).size() < 200);
}

TEST_CASE("a mnemonic or a family selects its forms, and a form only itself") {
  const auto count = [](const std::vector<std::string>& names) {
    return select_instructions(names).size();
  };
  CHECK(count({"bfe"}) == 4);
  CHECK(count({"bt"}) == 3);
  CHECK(count({"prmt"}) == 7);
  CHECK(count({"prmt.b32"}) == 1);
  CHECK(count({"bfe", "BFE.u32"}) == 4);
  CHECK(count({"opencl"}) == count({"cl"}));
  CHECK(count({"x86", "bsr"}) == count({"x86"}));
  CHECK(count({"x86", "bfe"}) == count({"x86"}) + 4);
  CHECK(count({}) == instructions().size());
  CHECK_THROWS_AS(count({"bf"}), InputError);
}

TEST_CASE("evaluation refuses an input that does not fit") {
  const Instruction& bfe = find_instruction("bfe.u32");
  CHECK(bfe.evaluate({{0xdeadbeef, 8, 8}}).value == 0xbe);
  CHECK_THROWS_AS(bfe.evaluate({{0x1deadbeef, 8, 8}}), InputError);
  CHECK_THROWS_AS(bfe.evaluate({{1, 2, 3, 4}}), InputError);
  CHECK_THROWS_AS(bfe.evaluate({.dest = 1}), InputError);
  CHECK_THROWS_AS(find_instruction("shfl.sync.up.b32").evaluate({}), InputError);
}

TEST_CASE("a Warp applies any PTX form to 32 lanes") {
  const Warp warp;
  const WarpRegister lane = warp.apply("%laneid").value;
  CHECK(warp.apply("shl.b32", {1, lane}).value == warp.apply("%lanemask_eq").value);
  const WarpOutcome up = warp.apply("shfl.sync.up.b32", {lane, 3, 0, 0xffff});
  CHECK(up.value[10] == 7);
  CHECK(up.defined[16] == 0);
  CHECK(up.predicate == 0xfff8);
  CHECK(up.predicate_defined == 0xffff);
  CHECK(Warp(Profile::nvidia).apply("bfe.u64", {0xff, 256, 8}).defined[0] == ones(64));
  CHECK_THROWS_AS(warp.apply("bsr.32", {1}), InputError);
  CHECK_THROWS_AS(warp.apply("bfe.u32", {1}), InputError);
}
