// A libFuzzer target for the parsers. Any text gives a case that evaluates, or one plain message.
#include <bitoracle/baseline.hpp>
#include <bitoracle/detail/spelling.hpp>

#include <algorithm>
#include <cstdlib>

#include "solve/lop3.hpp"
#include "solve/prmt.hpp"
#include "vectors/json_cases.hpp"
#include "whole/whole.hpp"
#include "x86/registers.hpp"

void fuzz_programs(std::string_view text);

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

template <class Parse>
bool is_accepted(Parse parse) {
  try {
    parse();
    return true;
  } catch (const bitoracle::InputError& error) {
    const std::string_view message = error.what();
    require(!message.empty() &&
            std::ranges::all_of(message, [](char c) { return c >= ' ' && c <= '~'; }));
    return false;
  }
}

bitoracle::MachineState small_machine() {
  bitoracle::MachineState state;
  for (unsigned number = 0; number < 16; ++number)
    state.registers.push_back(
        {bitoracle::x86::Register{number, 64}.name(), number, 0x101ULL * number});
  state.registers.push_back({"rflags", bitoracle::flags_number, 0x41});
  state.memory = {
      {0, std::vector<std::uint8_t>(0x4000, 0x9d), std::vector<std::uint8_t>(0x4000, 0xff)}};
  return state;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bitoracle;
  const std::string_view text(reinterpret_cast<const char*>(data), size);

  SpelledLine spelled;
  CaseLine plain;
  const bool is_spelled = is_accepted([&] { spelled = parse_spelled_line(text); });
  if (is_accepted([&] { plain = parse_case_line(text); }))
    require(is_spelled && spelled.line == plain && spelled.operands.empty());
  if (is_spelled) {
    require(outcomes_of(spelled).size() == spelled.line.lanes.size());
    require(parse_case_line(format_case_line(spelled.line)).lanes == spelled.line.lanes);
  }
  if (TestCase answered; is_accepted([&] { JsonCaseReader().read_case(text, answered); }) &&
                         answered.gap == Gap::none) {
    if (answered.machine) read_after(answered);
    require(evaluate(answered.line).size() == answered.line.claimed.size());
  }
  if (TestCase whole; is_accepted([&] {
        whole = read_whole({data, size}, decode_whole({data, size}, nullptr), small_machine());
      })) {
    const std::string pasted = assembly_of(whole) + " " + values_of(whole);
    require(outcomes_of(parse_spelled_line(pasted)) == evaluate(whole.line));
  }
  const std::string baseline = "bitoracle baseline 1\n" + std::string(text);
  if (std::string again;
      is_accepted([&] { again = Baseline(CaseReader("b", read_from(baseline))).updated_with({}); }))
    require(Baseline(CaseReader("b", read_from(again))).updated_with({}) == again);
  fuzz_programs(text);
  is_accepted([&] { table_of_expression(text); });
  is_accepted([&] { selector_of_bytes(text); });
  return 0;
}
