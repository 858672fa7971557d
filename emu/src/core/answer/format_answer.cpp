#include <bitoracle/describe.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "answer/digits.hpp"
#include "explain/diagrams.hpp"
#include "text/text.hpp"

namespace bitoracle {

namespace {

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(text.size(), width), ' ');
  return text;
}

}  // namespace

void add_field(Page& page, std::string_view label, std::string_view text) {
  page.folded(padded(std::string(" ").append(label), 9), text);
}

std::string digits_of(const Outcome& outcome, unsigned width, unsigned bits_per_digit) {
  std::string digits;
  digits.reserve(width / bits_per_digit + 8);
  for (unsigned top = (width + bits_per_digit - 1) / bits_per_digit * bits_per_digit; top > 0;
       top -= bits_per_digit) {
    const unsigned low = top - bits_per_digit;
    const std::uint64_t mask = ones(std::min(bits_per_digit, width - low));
    if (bits_per_digit == 1 && top != width && top % 8 == 0) digits += ' ';
    digits += ((outcome.defined >> low) & mask) == mask
                  ? "0123456789abcdef"[(outcome.value >> low) & mask]
                  : '?';
  }
  return digits;
}

namespace {

char flag_of(const Outcome& outcome, std::uint64_t bit) {
  return (outcome.flags_defined & bit) == 0 ? '?' : (outcome.flags & bit) != 0 ? '1' : '0';
}

std::string flags_of(const Form& form, const Outcome& outcome) {
  std::string text;
  for (const auto& [name, bit] : form.family->flags) {
    append(text, " ", name);
    (text += '=') += flag_of(outcome, bit);
  }
  return text;
}

void add_one(Page& page, const CaseLine& line, const Outcome& outcome) {
  const Form& form = line.instruction->form();
  add_in_all_bases(page, outcome, line.result_width());
  if (form.has_flags()) add_field(page, "flags", flags_of(form, outcome));
}

void add_lanes(Page& page, const Form& form, std::span<const Outcome> outcomes) {
  for (std::size_t lane = 0; lane < outcomes.size(); ++lane) {
    const Outcome& outcome = outcomes[lane];
    const std::string predicate =
        form.has_predicate ? fmt::format("p={}  ", flag_of(outcome, 1)) : "";
    page.line(fmt::format(" lane {:>2}  0x{}  {}{}", lane, digits_of(outcome, form.result_width, 4),
                          predicate, decimal_of(outcome, form.result_width)));
  }
}

void add_profiles(Page& page, const SpelledLine& spelled) {
  const Form& form = spelled.line.instruction->form();
  for (const ProfileInfo& info : profiles) {
    if (info.profile != Profile::portable && info.family != form.family->name) continue;
    const std::vector<Outcome> outcomes = outcomes_of(spelled, info.profile);
    const Outcome& first = outcomes[0];
    std::string text =
        first.defined == 0 ? "undefined" : "0x" + digits_of(first, spelled.line.result_width(), 4);
    if (form.has_flags()) text = padded(text, 20) + flags_of(form, first);
    if (outcomes.size() > 1) text = format_outcomes(spelled.line, outcomes);
    if (profile_in_effect(spelled.line, info.profile) != info.profile)
      text = "as portable: not measured in this encoding";
    page.folded(padded(std::string("   ").append(info.name), 18), text);
  }
}

bool is_octal(std::string_view number) {
  remove_prefix(number, "-");
  const std::string_view digits = number.substr(0, number.find_last_not_of("uUlL") + 1);
  return digits.size() > 1 && digits[0] == '0' &&
         digits.find_first_not_of("01234567") == std::string_view::npos;
}

// A user's text, made safe as for a message.
std::string unquoted(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  text = quote(text);
  return text.substr(1, text.size() - 2);
}

void add_echo(Page& page, const SpelledLine& spelled) {
  const Form& form = spelled.line.instruction->form();
  for (std::size_t slot = 0; slot < spelled.operands.size(); ++slot) {
    const OperandEcho& echo = spelled.operands[slot];
    std::string text = unquoted(echo.written);
    if (!echo.value) {
      text += ", a value in each lane";
    } else if (const std::string hex = fmt::format("{:#x}", *echo.value);
               text != hex && "0x" + text != hex) {
      text += " = " + hex;
    }
    if (is_octal(echo.given)) text += fmt::format(" ({} is octal)", unquoted(echo.given));
    add_field(page, form.operands[slot].name, text);
  }
  if (!spelled.false_guard.empty()) {
    add_field(page, "guard",
              fmt::format("{} is false, so nothing runs and {} keeps its value",
                          unquoted(spelled.false_guard), unquoted(spelled.destination)));
  } else if (!spelled.destination.empty()) {
    add_field(page, "writes", unquoted(spelled.destination));
  }
}

void add_result(Page& page, const Answer& answer, bool fold) {
  const SpelledLine& spelled = answer.spelled;
  const std::vector<Outcome>& outcomes = answer.outcomes;
  const CaseLine& line = spelled.line;
  const Form& form = line.instruction->form();
  const bool one_lane = outcomes.size() == 1;
  const bool runs = spelled.false_guard.empty();
  const std::string headline =
      format_case_line(line.claiming(one_lane && runs ? outcomes : std::vector<Outcome>()));
  fold ? page.folded("", headline) : page.line(headline);
  add_echo(page, spelled);
  one_lane ? add_one(page, line, outcomes[0]) : add_lanes(page, form, outcomes);
  if (!runs) return;
  if (answer.profile != answer.asked) {
    add_field(page, "profile",
              fmt::format("{}, because {}", name_of(answer.profile),
                          why_not_in_effect(line, answer.asked)));
  } else if (answer.profile != Profile::portable) {
    add_field(page, "profile", name_of(answer.profile));
  }
  for (const Rule* rule : answer.rules)
    add_field(page, "rule", fmt::format("{}: {}", rule->name, text_of(*rule)));
  const bool has_undefined_bits = std::ranges::any_of(outcomes, [&](const Outcome& outcome) {
    return outcome.defined != ones(line.result_width()) ||
           outcome.flags_defined != form.flags_out_mask();
  });
  if (!has_undefined_bits) return;
  page.line(" ? is undefined. Under each profile:");
  add_profiles(page, spelled);
}

}  // namespace

std::string decimal_of(const Outcome& outcome, unsigned width) {
  if (outcome.defined != ones(width))
    return outcome.defined == 0 ? "undefined" : "partly undefined";
  if (width == 1 || (outcome.value >> (width - 1)) == 0) return std::to_string(outcome.value);
  return fmt::format("{} (signed: -{})", outcome.value, (0 - outcome.value) & ones(width));
}

void add_in_all_bases(Page& page, const Outcome& outcome, unsigned width) {
  add_field(page, "hex", "0x" + digits_of(outcome, width, 4));
  add_field(page, "decimal", decimal_of(outcome, width));
  add_field(page, "binary", digits_of(outcome, width, 1));
}

std::string format_answer(const Answer& answer, Style style) {
  Page page{.colour = style.colour};
  add_result(page, answer, style.diagram);
  if (answer.has_claim()) {
    const CaseLine& line = answer.spelled.line;
    const char* word = !answer.verdict.conforms()         ? "is wrong"
                       : answer.verdict.bits_compared > 0 ? "conforms"
                                                          : "cannot be judged";
    add_field(page, "claim", fmt::format("{} {}", format_outcomes(line, line.claimed), word));
  }
  if (style.diagram && answer.spelled.false_guard.empty()) {
    page.line("");
    explain::draw(page, answer);
  }
  return page.text;
}

}  // namespace bitoracle
