#include <bitoracle/case_line.hpp>
#include <bitoracle/ptx/family.hpp>

#include "encoded.hpp"
#include "text/text_writer.hpp"

namespace bitoracle {
namespace {

// One number if all lanes agree, unless a list is asked for.
template <class ValueIn>
void write_lanes(TextWriter& out, std::size_t lanes, ValueIn value_in, bool as_list = false) {
  bool uniform = true;
  bool is_laneid = lanes == ptx::warp_size;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    uniform = uniform && value_in(lane) == value_in(0);
    is_laneid = is_laneid && value_in(lane) == lane;
  }
  if (!as_list && (uniform || is_laneid)) {
    uniform ? out << Hex{value_in(0)} : out << "%laneid";
    return;
  }
  for (std::size_t lane = 0; lane < lanes; ++lane)
    out << (lane == 0 ? "{" : " ") << Hex{value_in(lane)};
  out << "}";
}

void write_outcomes(TextWriter& out, const CaseLine& line, std::span<const Outcome> outcomes) {
  const Form& form = line.instruction->form();
  bool all_bits = true;
  bool same_values = true;
  std::uint64_t flags = 0;
  std::uint64_t flags_defined = 0;
  for (std::size_t lane = 0; lane < outcomes.size(); ++lane) {
    all_bits = all_bits && outcomes[lane].defined == ones(line.result_width());
    same_values = same_values && outcomes[lane].value == outcomes[0].value;
    flags |= outcomes[lane].flags << lane;
    flags_defined |= outcomes[lane].flags_defined << lane;
  }
  // A result is spelled out, so that no reader has to evaluate %laneid to know what was claimed.
  write_lanes(
      out, outcomes.size(), [&](std::size_t lane) { return outcomes[lane].value; }, !same_values);
  if (!all_bits)
    write_lanes(out << "/", outcomes.size(),
                [&](std::size_t lane) { return outcomes[lane].defined; });
  if (form.flags_out_mask() == 0) return;
  out << (form.has_predicate ? " predicate=" : " flags=") << Hex{flags};
  const std::uint64_t all_flags = form.has_predicate ? ones(form.lanes()) : form.flags_out_mask();
  if (flags_defined != all_flags) out << "/" << Hex{flags_defined};
}

}  // namespace

std::string format_outcomes(const CaseLine& line, std::span<const Outcome> outcomes) {
  return written_by([&](TextWriter& out) { write_outcomes(out, line, outcomes); });
}

void append_case_line(std::string& text, const CaseLine& line) {
  const Form& form = line.instruction->form();
  // Something must show that an ordinary form ran in a whole warp.
  bool needs_list = line.lanes.size() > form.lanes();
  for (const Inputs& lane : line.lanes) needs_list = needs_list && lane == line.lanes[0];

  TextWriter out(text);
  out << form.name;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    const bool is_idle_dest = slot == dest_slot && form.family->word_code != nullptr &&
                              !form.merges && line.lanes[0].dest == 0;
    if (form.slot_width(slot) == 0 || is_idle_dest) continue;
    if (slot > 0 && slot < max_operands) out << ",";
    out << " ";
    if (slot >= max_operands) out << form.slot_name(slot) << "=";
    write_lanes(
        out, line.lanes.size(), [&](std::size_t lane) { return line.lanes[lane][slot]; },
        needs_list && slot == 0);
  }
  if (line.encoding != 0) out << " encoding=" << encoding_of(line).name;
  if (!line.claimed.empty()) write_outcomes(out << " -> ", line, line.claimed);
}

std::string format_case_line(const CaseLine& line) {
  std::string text;
  append_case_line(text, line);
  return text;
}

}  // namespace bitoracle
