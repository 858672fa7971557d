// Expected values that come from outside the code: worked examples and recordings.
#include <set>

#include "support/support.hpp"

using namespace support;

TEST_CASE("worked examples pin each form's value and its exact masks") {
  std::set<const Instruction*> covered;
  for (const auto& path : case_files_in("worked")) {
    CaseReader reader(path);
    while (const CaseLine* line = reader.next()) {
      INFO(reader.place());
      CHECK(evaluate(*line, reader.profile()) == line->claimed);
      covered.insert(line->instruction);
    }
  }
  for (const Instruction& instruction : instructions()) {
    INFO(instruction.form().name);
    CHECK(covered.contains(&instruction));
  }
}

TEST_CASE("every recording conforms to its profile") {
  // Under these profiles, nothing that their sources gave is left undefined.
  const std::set<std::string> fully_defined{"amd-zen3", "llvm-22-prmt", "ptxas-13.0"};
  REQUIRE(case_files_in("recordings").size() >= fully_defined.size());
  for (const auto& path : case_files_in("recordings")) {
    // The fake driver's results are no evidence.
    CaseReader reader(path, [](std::string_view key, std::string_view value) {
      if (key == "source") CHECK_FALSE(contains(value, "Fake"));
    });
    std::uint64_t compared = 0;
    while (const CaseLine* line = reader.next()) {
      const Verdict verdict = judge(evaluate(*line, reader.profile()), line->claimed);
      if (!verdict.conforms()) FAIL_CHECK(reader.place() << " is wrong");
      if (verdict.bits_undefined > 0 && fully_defined.contains(path.stem()))
        FAIL_CHECK(reader.place() << " has undefined bits");
      compared += verdict.bits_compared;
    }
    INFO(path);
    CHECK(compared > 0);
    CHECK(reader.shortfalls().empty());
  }
}
