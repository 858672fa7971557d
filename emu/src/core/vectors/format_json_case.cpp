// There are millions of these lines, and they hold only numbers and names from the table. So they
// are formatted directly, which is several times faster than building each as an object.
#include <bitoracle/answer.hpp>

#include <algorithm>
#include <utility>

#include "cases/random.hpp"
#include "encoded.hpp"
#include "text/text_writer.hpp"
#include "vectors/json_cases.hpp"
#include "whole/whole.hpp"

namespace bitoracle {
namespace {

template <class Write>
void write_list(TextWriter& out, std::size_t count, Write write_item) {
  out << "[";
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) out << ",";
    write_item(i);
  }
  out << "]";
}

// Each is one string, or a list where the lanes differ.
void write_operands(TextWriter& out, const CaseLine& line) {
  const std::span<const Inputs> lanes = line.lanes;
  write_list(
      out << R"("operands":)", line.instruction->form().operands.size(), [&](std::size_t slot) {
        const auto write = [&](std::size_t lane) { out << "\"" << Hex{lanes[lane][slot]} << "\""; };
        const auto as_first = [&](const Inputs& lane) { return lane[slot] == lanes[0][slot]; };
        std::ranges::all_of(lanes, as_first) ? write(0) : write_list(out, lanes.size(), write);
      });
}

void write_outcome(TextWriter& out, const Form& form, const Outcome& outcome, bool with_flags) {
  out << R"("value":")" << Hex{outcome.value} << R"(","defined":")" << Hex{outcome.defined} << "\"";
  if (form.has_predicate) {
    out << R"(,"predicate":)"
        << (outcome.flags_defined == 0 ? "null"
            : outcome.flags != 0       ? "true"
                                       : "false");
  } else if (with_flags) {
    out << R"(,"flags":")" << Hex{outcome.flags} << R"(","flags_defined":")"
        << Hex{outcome.flags_defined} << "\"";
  }
}

// As members of an object.
void write_outcomes(TextWriter& out, const Form& form, std::span<const Outcome> outcomes,
                    bool with_flags) {
  if (outcomes.size() == 1) return write_outcome(out, form, outcomes[0], with_flags);
  write_list(out << R"("lanes":)", outcomes.size(), [&](std::size_t lane) {
    write_outcome(out << "{", form, outcomes[lane], with_flags);
    out << "}";
  });
}

void write_bytes(TextWriter& out, std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  for (const std::uint8_t byte : bytes)
    out << digits.substr(byte >> 4, 1) << digits.substr(byte & 15, 1);
}

void write_state(TextWriter& out, const MachineState& state, bool masks) {
  std::string_view mark = "{\"";
  for (const auto& each : state.registers)
    out << std::exchange(mark, ",\"") << each.name << R"(":")"
        << Hex{masks ? each.mask : each.value} << "\"";
  mark = R"(,"memory":{")";
  for (const MachineState::Block& block : state.memory) {
    write_bytes(out << std::exchange(mark, ",\"") << Hex{block.address} << R"(":")",
                masks ? block.mask : block.bytes);
    out << "\"";
  }
  out << (state.memory.empty() ? "}" : "}}");
}

// Lines come in long runs of one form.
std::uint64_t seal_of_names(const Instruction& instruction, Profile profile) {
  thread_local std::pair<const Instruction*, Profile> last{};
  thread_local std::uint64_t seal = 0;
  if (std::exchange(last, {&instruction, profile}) != std::pair(&instruction, profile))
    seal = Random::stream_for(instruction.form().name, Random::stream_for(name_of(profile), 0));
  return seal;
}

void write_profile_and_seal(TextWriter& out, const TestCase& asked, Profile profile) {
  out << R"(,"profile":")" << name_of(profile) << R"(","seal":")" << Hex{seal_of(asked, profile)}
      << "\"";
}

void write_whole(TextWriter& out, const TestCase& asked, Profile profile) {
  write_bytes(out << R"("asm":")" << assembly_of(asked) << R"(","bytes":")", asked.machine->bytes);
  write_profile_and_seal(out << "\"", asked, profile);
  write_state(out << R"(,"before":)", asked.machine->before, false);
  if (asked.line.claimed.empty()) return;
  const MachineState after = expected_after(asked, asked.line.claimed[0]);
  write_state(out << R"(,"expected":{"after":)", after, false);
  write_state(out << R"(,"defined":)", after, true);
  out << "}";
}

void write_plain(TextWriter& out, const TestCase& asked, Profile profile) {
  const CaseLine& line = asked.line;
  const Form& form = line.instruction->form();
  write_operands(out, line);
  out << R"(,"dest":")" << Hex{line.lanes[0].dest} << R"(","flags_in":")"
      << Hex{line.lanes[0].flags} << "\"";
  write_profile_and_seal(out, asked, profile);
  // For the program to fill in.
  if (form.across_warp)
    write_list(out << R"(,"lanes":)", form.lanes(), [&](std::size_t) { out << "{}"; });
  if (line.claimed.empty()) return;
  write_outcomes(out << R"(,"expected":{)", form, line.claimed, !form.across_warp);
  out << "}";
}

}  // namespace

std::uint32_t seal_of(const TestCase& asked, Profile profile) {
  std::uint64_t seal = hash_of(asked.line.lanes, seal_of_names(*asked.line.instruction, profile));
  const auto add = [&](std::uint64_t part) { seal = Random(seal, part).bits(); };
  if (asked.line.encoding != 0) add(asked.line.encoding);
  if (!asked.machine) return static_cast<std::uint32_t>(seal);
  std::ranges::for_each(asked.machine->bytes, add);
  for (const auto& each : asked.machine->before.registers) add(each.value + each.number);
  for (const MachineState::Block& block : asked.machine->before.memory) {
    add(block.address);
    std::ranges::for_each(block.bytes, add);
  }
  return static_cast<std::uint32_t>(seal);
}

void add_json_case(std::string& text, const TestCase& asked, Profile profile) {
  TextWriter out(text);
  out << R"({"id":)" << asked.number.id << R"(,"of":)" << asked.number.of << R"(,"form":")"
      << asked.line.instruction->form().name << "\",";
  (asked.machine ? write_whole : write_plain)(out, asked, profile);
  out << "}";
}

std::string json_of_state(const MachineState& state, bool masks) {
  return written_by([&](TextWriter& out) { write_state(out, state, masks); });
}

std::string json_of_outcomes(const Form& form, std::span<const Outcome> outcomes) {
  return written_by([&](TextWriter& out) {
    write_outcomes(out << "{", form, outcomes, form.has_flags());
    out << "}";
  });
}

std::string to_json(const Answer& answer) {
  const SpelledLine& spelled = answer.spelled;
  const CaseLine& line = spelled.line;
  const Form& form = line.instruction->form();
  return written_by([&](TextWriter& out) {
    write_operands(out << R"({"form":")" << form.name << "\",", line);
    if (line.lanes[0].dest != 0) out << R"(,"dest":")" << Hex{line.lanes[0].dest} << "\"";
    if (line.lanes[0].flags != 0) out << R"(,"flags_in":")" << Hex{line.lanes[0].flags} << "\"";
    if (line.encoding != 0) out << R"(,"encoding":")" << encoding_of(line).name << "\"";
    out << R"(,"profile":")" << name_of(answer.profile) << "\"";
    if (answer.profile != answer.asked)
      out << R"(,"profile_note":")" << why_not_in_effect(line, answer.asked) << "\"";
    write_outcomes(out << ",", form, answer.outcomes, form.has_flags());
    if (!spelled.destination.empty())
      out << R"(,"destination":)" << json_of_text(spelled.destination);
    if (!answer.rules.empty())
      write_list(out << R"(,"rules":)", answer.rules.size(),
                 [&](std::size_t at) { out << "\"" << answer.rules[at]->name << "\""; });
    if (!spelled.false_guard.empty()) out << R"(,"executed":false)";
    if (answer.has_claim())
      out << R"(,"conforms":)"
          << (answer.verdict.bits_compared == 0 ? "null"
              : answer.verdict.conforms()       ? "true"
                                                : "false");
    out << "}";
  });
}

}  // namespace bitoracle
