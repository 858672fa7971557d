#include "subject.hpp"

#include <bitoracle/batch.hpp>

#include <fmt/core.h>

#include "spelling/statement.hpp"
#include "text/number.hpp"

namespace bitoracle::web {
namespace {

std::vector<ShownInput> inputs_of(const Answer& answer, unsigned lane) {
  const CaseLine& line = answer.spelled.line;
  const Form& form = line.instruction->form();
  const Inputs& in = line.lanes[lane];
  std::vector<ShownInput> inputs;
  for (std::size_t slot = 0; slot < form.operands.size(); ++slot) {
    const Operand& operand = form.operands[slot];
    inputs.push_back(
        {std::string(operand.name), operand.width, in[slot], slot, operand.role != Role::data});
  }
  if (!form.takes_dest && !form.has_flags()) return inputs;
  const auto [value, defined, flags, flags_defined] =
      slots_reaching(*line.instruction, answer.profile);
  const auto matters = [slots = value | defined | flags | flags_defined](std::size_t slot) {
    return ((slots >> slot) & 1) != 0;
  };
  if (form.takes_dest && matters(dest_slot))
    inputs.push_back({"dest", form.result_width, in.dest, dest_slot});
  if (form.has_flags() && matters(flags_slot))
    inputs.push_back({"flags", static_cast<unsigned>(std::bit_width(form.flags_in_mask())),
                      in.flags, flags_slot, false, true});
  return inputs;
}

// Where the text has a number, and what stands round it.
struct Gap {
  std::string_view before;
  std::string_view number;
  std::string_view after;
  std::vector<std::size_t>
      inputs{};  // that it is the value of: several, for a register that is read twice

  std::string holding(std::uint64_t value) const {
    const bool is_decimal = std::ranges::all_of(number, spelling::is_digit) && value < 1000;
    return fmt::format(is_decimal ? fmt::runtime("{}{}{}") : fmt::runtime("{}{:#x}{}"), before,
                       value, after);
  }
};

std::optional<Subject> try_reading(std::string_view text, const Subject& like) {
  try {
    return Subject(std::string(text), like.profile, like.lane);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// An arrow may also stand before a debugger's line, or in a comment.
std::string_view without_claim(const Subject& subject) {
  const std::string_view text = subject.text;
  for (std::size_t arrow = text.find("->", 1);
       subject.has_claim() && arrow != std::string_view::npos; arrow = text.find("->", arrow + 1)) {
    const auto shorter = try_reading(text.substr(0, arrow), subject);
    if (shorter && shorter->inputs == subject.inputs) return trim(text.substr(0, arrow));
  }
  return text;
}

// The inputs in which the other has just that bit flipped. None if it differs in any other way.
std::vector<std::size_t> inputs_flipped_in(const Subject& other, const Subject& subject,
                                           unsigned bit) {
  std::vector<std::size_t> flipped;
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    const auto twin = std::ranges::find(other.inputs, subject.inputs[at].name, &ShownInput::name);
    // Under another guard, other registers are read.
    if (twin == other.inputs.end() || twin->value == subject.inputs[at].value) continue;
    if ((twin->value ^ subject.inputs[at].value) != std::uint64_t{1} << bit) return {};
    flipped.push_back(at);
  }
  return flipped;
}

// Only the readers know which number is the input. So each is tried, from the last one on.
std::optional<Gap> gap_of(const Subject& subject, InputBit which) {
  constexpr unsigned most_tries = 256;
  const std::uint64_t value = subject.inputs[which.input].value ^ std::uint64_t{1} << which.bit;
  const std::string_view text = without_claim(subject);
  const auto is_part = [](char c) { return spelling::is_name_part(c) && c != '$'; };
  unsigned tries = 0;
  for (std::size_t first = text.size(); first-- > 0 && tries < most_tries;) {
    if (!spelling::is_digit(text[first]) || (first > 0 && is_part(text[first - 1]))) continue;
    const std::size_t start = first > 0 && text[first - 1] == '-' ? first - 1 : first;
    const auto end = static_cast<std::size_t>(
        std::find_if_not(text.begin() + first, text.end(), is_part) - text.begin());
    Gap gap{text.substr(0, start), text.substr(start, end - start), text.substr(end)};
    ++tries;
    const auto other = try_reading(gap.holding(value), subject);
    if (!other || other->width != subject.width) continue;
    gap.inputs = inputs_flipped_in(*other, subject, which.bit);
    if (std::ranges::count(gap.inputs, which.input) != 0) return gap;
  }
  return std::nullopt;
}

// In all lanes, and in all that share the input's register. The claim was about other inputs.
CaseLine flipped_line(const Subject& subject, InputBit which, const std::optional<Gap>& gap) {
  CaseLine line = subject.answer()->spelled.line.claiming({});
  for (const std::size_t input : gap ? gap->inputs : std::vector{which.input}) {
    for (Inputs& lane : line.lanes)
      lane[subject.inputs[input].slot] ^= std::uint64_t{1} << which.bit;
  }
  return line;
}

}  // namespace

Subject::Subject(std::string typed, Profile asked, unsigned wanted_lane)
    : text(std::move(typed)), profile(asked), found(answer_or_run(text, text, profile)) {
  if (const Answer* one = answer()) {
    lane = wanted_lane < one->outcomes.size() ? wanted_lane : 0;
    inputs = inputs_of(*one, lane);
    outcome = one->outcomes[lane];
    width = one->spelled.line.result_width();
    return;
  }
  for (const Step& input : evaluation()->inputs)
    inputs.push_back({input.name, input.width, input.value});
  outcome = {evaluation()->result.value, evaluation()->result.defined};
  width = evaluation()->result.width;
}

std::span<const Flag> Subject::flags() const {
  static constexpr std::array<Flag, 1> predicate{{{"p", 1}}};
  if (answer() == nullptr) return {};
  const Form& form = answer()->spelled.line.instruction->form();
  return form.has_predicate ? predicate : form.family->flags;
}

std::string Subject::flipped(InputBit which) const {
  if (which.input >= inputs.size() || which.bit >= inputs[which.input].width)
    throw InputError("there is no such bit");
  if (const auto gap = gap_of(*this, which))
    return gap->holding(inputs[which.input].value ^ std::uint64_t{1} << which.bit);
  if (answer() == nullptr) throw InputError("this input's value is not one number in the text");
  const CaseLine line = flipped_line(*this, which, gap_of(*this, {which.input, 0}));
  evaluate(line);  // throws for a literal that cannot be encoded
  return format_case_line(line);
}

std::vector<Outcome> Subject::outcomes_of_flips(std::size_t input) const {
  std::vector<Outcome> outcomes(inputs[input].width, outcome);
  const auto gap = gap_of(*this, {input, 0});
  for (unsigned bit = 0; bit < outcomes.size(); ++bit) {
    try {
      if (gap && answer() == nullptr) {
        const Step result = Program(gap->holding(inputs[input].value ^ std::uint64_t{1} << bit))
                                .evaluate({}, profile)
                                .result;
        outcomes[bit] = {result.value, result.defined};
      } else if (answer() != nullptr) {
        SpelledLine spelled = answer()->spelled;
        spelled.line = flipped_line(*this, {input, bit}, gap);
        outcomes[bit] = outcomes_of(spelled, profile)[lane];
      }
    } catch (const InputError&) {
      // An assembler would not take it.
    }
  }
  return outcomes;
}

}  // namespace bitoracle::web
