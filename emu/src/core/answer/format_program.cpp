// Evaluations, bit maps and proofs as text.
#include <bitoracle/faults.hpp>
#include <bitoracle/prove.hpp>

#include <fmt/core.h>

#include "answer/digits.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

std::string hex_digits_of(const Step& step) {
  return "0x" + digits_of({step.value, step.defined}, step.width, 4);
}

std::string shortened(std::string_view text) {
  constexpr std::size_t longest = 44;
  const std::string line = on_one_line(text);
  return printable(line.size() <= longest ? line : "..." + line.substr(line.size() + 3 - longest));
}

// The last ones.
void add_steps(Page& page, const Evaluation& evaluation, std::string_view indent,
               std::size_t most) {
  const std::span<const Step> steps =
      std::span(evaluation.steps).last(std::min(most, evaluation.steps.size()));
  std::size_t column = 0;
  for (const Step& step : steps) column = std::max(column, shortened(step.name).size());
  if (const std::size_t earlier =
          evaluation.steps_left_out + evaluation.steps.size() - steps.size();
      earlier > 0)
    page.line(fmt::format("{}({} earlier values)", indent, grouped(earlier)));
  for (const Step& step : steps) {
    page.line(fmt::format("{}{:<{}} = {}{}{}", indent, shortened(step.name), column,
                          hex_digits_of(step), step.place.empty() ? "" : "  ", step.place));
  }
}

std::string side_of(const Step& result) {
  return result.defined == 0 ? "undefined" : hex_digits_of(result);
}

std::string headline_of(const Proof& proof) {
  std::string line;
  if (const auto& example = proof.counterexample) {
    for (const auto& [name, value] : example->inputs)
      line += fmt::format("{} {}={:#x}", line.empty() ? " at" : "", name, value);
    return fmt::format("differ{}: {} against {}", line, side_of(example->spec.compared),
                       side_of(example->candidate.compared));
  }
  if (!proof) return "unknown: " + printable(proof.reason);
  for (const std::string& condition : proof.conditions)
    append(line, ",", " " + printable(condition));
  return fmt::format("equal for all inputs{} (proved)", line);
}

// Bits from `top` down that one phrase can describe.
std::size_t run_length(std::span<const BitSource> bits, std::size_t top, int step) {
  std::size_t length = 1;
  while (length <= top && bits[top - length].kind == bits[top].kind &&
         bits[top - length].input == bits[top].input &&
         static_cast<int>(bits[top].bit - bits[top - length].bit) ==
             step * static_cast<int>(length))
    ++length;
  return length;
}

std::string bit_range(std::string_view name, std::size_t top, std::size_t length) {
  return length == 1 ? fmt::format("{}[{}]", name, top)
                     : fmt::format("{}[{}:{}]", name, top, top + 1 - length);
}

}  // namespace

std::string format_evaluation(const Evaluation& evaluation) {
  Page page;
  const Step& result = evaluation.result;
  std::string headline;
  for (const Step& input : evaluation.inputs)
    headline += fmt::format("{}={:#x} ", input.name, input.value);
  headline += fmt::format("-> {:#x}", result.value);
  page.line(result.defined == ones(result.width)
                ? headline
                : fmt::format("{}/{:#x}", headline, result.defined));
  add_steps(page, evaluation, "   ", evaluation.steps.size());
  if (!result.name.empty()) add_field(page, "result", result.name);
  add_in_all_bases(page, {result.value, result.defined}, result.width);
  if (evaluation.profile != Profile::portable)
    add_field(page, "profile", name_of(evaluation.profile));
  for (const std::string& cause : evaluation.causes) add_field(page, "because", cause);
  for (const std::string& note : evaluation.notes) add_field(page, "note", note);
  if (const auto& verdict = evaluation.verdict)
    add_field(page, "claim",
              !verdict->conforms()         ? "is wrong"
              : verdict->bits_compared > 0 ? "conforms"
                                           : "cannot be judged");
  return page.text;
}

std::string to_string(const BitSource& source) {
  using enum BitSource::Kind;
  if (source.kind == copy || source.kind == inverse)
    return fmt::format("{}{}[{}]", source.kind == copy ? "" : "~", source.input, source.bit);
  return source.kind == zero        ? "0"
         : source.kind == one       ? "1"
         : source.kind == undefined ? "?"
                                    : "*";
}

std::string format_bits(const BitMap& map) {
  using enum BitSource::Kind;
  const std::string name = map.result.empty() ? "result" : map.result;
  std::vector<std::string> phrases;
  std::optional<std::uint64_t> rest;
  for (std::size_t end = map.bits.size(); end > 0;) {
    const std::size_t top = end - 1;
    const BitSource& source = map.bits[top];
    const std::size_t moved = run_length(map.bits, top, 1);
    const std::size_t reversed = run_length(map.bits, top, -1);
    const std::size_t length = source.kind == zero || source.kind == one
                                   ? 1
                                   : std::max({moved, reversed, run_length(map.bits, top, 0)});
    const std::string to = bit_range(name, top, length);
    const char* const sign = source.kind == inverse ? "~" : "";
    end -= length;
    if (source.kind == zero || source.kind == one) {
      rest = rest.value_or(0) | std::uint64_t{source.kind == one} << top;
    } else if (source.kind == undefined || source.kind == other) {
      phrases.push_back(to + (source.kind == other ? " is computed" : " can be undefined"));
    } else if (length == moved) {
      phrases.push_back(
          fmt::format("{} = {}{}", to, sign, bit_range(source.input, source.bit, length)));
    } else if (length == reversed) {
      phrases.push_back(fmt::format("{} = {}{}[{}:{}]", to, sign, source.input, source.bit,
                                    source.bit + length - 1));
    } else {
      phrases.push_back(fmt::format("{} = copies of {}", to, to_string(source)));
    }
  }
  if (rest)
    phrases.push_back(fmt::format("{} is {:#x}", phrases.empty() ? name : "the rest", *rest));
  Page page;
  std::string line;
  for (const std::string& phrase : phrases) {
    if (!line.empty() && line.size() + 3 + phrase.size() > 80) page.line(std::exchange(line, {}));
    append(line, "   ", phrase);
  }
  page.line(line);
  if (map.undecided != 0)
    page.folded(
        " ", fmt::format("bits {:#x} were not decided in time, and may be simpler", map.undecided));
  for (const std::string& note : map.notes) page.folded(" ", note);
  return page.text;
}

std::string format_proof(const Proof& proof) {
  Page page;
  page.line(headline_of(proof));
  const auto add_side = [&](std::string_view name, const Counterexample::Side& side) {
    std::string command = "bitoracle eval";
    for (const std::string& word : side.words) command += " " + for_a_shell(word);
    page.line(fmt::format(" {}: {}", name, command));
    add_steps(page, side.evaluation, "   ", 24);
    for (const std::string& cause : side.evaluation.causes) page.folded("   undefined: ", cause);
  };
  if (proof.counterexample) {
    add_side("SPEC", proof.counterexample->spec);
    add_side("CANDIDATE", proof.counterexample->candidate);
  }
  for (const std::string& note : proof.notes) page.folded(" ", note);
  return page.text;
}

}  // namespace bitoracle
