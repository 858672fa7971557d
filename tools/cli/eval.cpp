#include <bitoracle/case_file.hpp>
#include <bitoracle/compare.hpp>
#include <bitoracle/spelling.hpp>
#include <bitoracle/x86/registers.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "commands.hpp"
#include "explain/explain.hpp"
#include "json.hpp"
#include "output.hpp"
#include "text/text.hpp"

namespace bitoracle::cli {
namespace {

void print_field(std::string_view label, std::string_view text) {
  print_folded(fmt::format(" {:<8}", label), text);
}

// A digit with an undefined bit is a question mark.
std::string digits_of(const Outcome& outcome, unsigned width, unsigned bits_per_digit) {
  std::string digits;
  for (unsigned top = width; top > 0; top -= bits_per_digit) {
    const unsigned low = top - bits_per_digit;
    const std::uint64_t mask = ones(bits_per_digit);
    if (bits_per_digit == 1 && top != width && top % 8 == 0) digits += ' ';
    digits += ((outcome.defined >> low) & mask) == mask
                  ? "0123456789abcdef"[(outcome.value >> low) & mask]
                  : '?';
  }
  return digits;
}

std::string decimal_of(const Outcome& outcome, unsigned width) {
  if (outcome.defined != ones(width))
    return outcome.defined == 0 ? "undefined" : "partly undefined";
  if ((outcome.value >> (width - 1)) == 0) return std::to_string(outcome.value);
  return fmt::format("{} (signed: -{})", outcome.value, (0 - outcome.value) & ones(width));
}

char flag_of(const Outcome& outcome, std::uint64_t bit) {
  return (outcome.flags_defined & bit) == 0 ? '?' : (outcome.flags & bit) != 0 ? '1' : '0';
}

std::string flags_of(const Outcome& outcome) {
  std::string text;
  for (const auto& [name, bit] : x86::flag_bits)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, flag_of(outcome, bit));
  return text;
}

void print_one(const Form& form, const Outcome& outcome) {
  print_field("hex", "0x" + digits_of(outcome, form.result_width, 4));
  print_field("decimal", decimal_of(outcome, form.result_width));
  print_field("binary", digits_of(outcome, form.result_width, 1));
  if (form.family == Family::x86) print_field("flags", flags_of(outcome));
}

void print_lanes(const Form& form, std::span<const Outcome> outcomes) {
  for (std::size_t lane = 0; lane < outcomes.size(); ++lane) {
    const Outcome& outcome = outcomes[lane];
    const std::string predicate =
        form.has_predicate ? fmt::format("p={}  ", flag_of(outcome, 1)) : "";
    print_line(fmt::format(" lane {:>2}  0x{}  {}{}", lane,
                           digits_of(outcome, form.result_width, 4), predicate,
                           decimal_of(outcome, form.result_width)));
  }
}

void print_profiles(const SpelledLine& spelled) {
  const Form& form = spelled.line.instruction->form();
  for (const ProfileInfo& info : profiles) {
    if (info.profile != Profile::portable && !refines(info.profile, form.family)) continue;
    const std::vector<Outcome> outcomes = evaluate(spelled, info.profile);
    const Outcome& first = outcomes[0];
    std::string text =
        first.defined == 0 ? "undefined" : "0x" + digits_of(first, form.result_width, 4);
    if (form.family == Family::x86) text = fmt::format("{:<20}{}", text, flags_of(first));
    if (outcomes.size() > 1) text = format_outcomes(form, outcomes);
    if (profile_in_effect(spelled, info.profile) != info.profile)
      text = "as portable: measured only with operands in registers";
    print_folded(fmt::format("   {:<15}", info.name), text);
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

void print_echo(const SpelledLine& spelled) {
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
    print_field(form.operands[slot].name, text);
  }
  if (!spelled.false_guard.empty()) {
    print_field("guard", fmt::format("{} is false, so nothing runs and {} keeps its value",
                                     unquoted(spelled.false_guard), unquoted(spelled.destination)));
  } else if (!spelled.destination.empty()) {
    print_field("writes", unquoted(spelled.destination));
  }
}

void print_text(const SpelledLine& spelled, const std::vector<Outcome>& outcomes, Profile profile,
                bool fold) {
  const CaseLine& line = spelled.line;
  const Form& form = line.instruction->form();
  const bool one_lane = outcomes.size() == 1;
  const bool runs = spelled.false_guard.empty();
  const std::string headline = format_case_line(
      {line.instruction, line.lanes, one_lane && runs ? outcomes : std::vector<Outcome>()});
  fold ? print_folded("", headline) : print_line(headline);
  print_echo(spelled);
  one_lane ? print_one(form, outcomes[0]) : print_lanes(form, outcomes);
  if (!runs) return;
  const Profile applied = profile_in_effect(spelled, profile);
  if (applied != profile) {
    print_field("profile", fmt::format("{}, because {}", name_of(applied),
                                       why_not_in_effect(spelled, profile)));
  } else if (profile != Profile::portable) {
    print_field("profile", name_of(profile));
  }
  for (const Rule* rule : line.instruction->rules_for(line.lanes, applied))
    print_field("rule", fmt::format("{}: {}", rule->name, rule->text));
  const bool has_undefined_bits = std::ranges::any_of(outcomes, [&](const Outcome& outcome) {
    return outcome.defined != ones(form.result_width) ||
           outcome.flags_defined != form.flags_out_mask();
  });
  if (!has_undefined_bits) return;
  print_line(" ? is undefined. Under each profile:");
  print_profiles(spelled);
}

// A line that comes with a result, such as a pasted counterexample, is judged as well.
Exit answer(const SpelledLine& spelled, Profile profile, const Arguments& arguments) {
  const CaseLine& line = spelled.line;
  const std::vector<Outcome> outcomes = evaluate(spelled, profile);
  const Verdict verdict = judge(outcomes, line.claimed);
  if (arguments.json) {
    print_line(eval_json(spelled, outcomes, profile));
  } else {
    print_text(spelled, outcomes, profile, arguments.explain);
    if (!line.claimed.empty()) {
      const char* word = !verdict.conforms()         ? "is wrong"
                         : verdict.bits_compared > 0 ? "conforms"
                                                     : "cannot be judged";
      print_field(
          "claim",
          fmt::format("{} {}", format_outcomes(line.instruction->form(), line.claimed), word));
    }
    if (arguments.explain && spelled.false_guard.empty())
      print_explanation(line, profile_in_effect(spelled, profile));
  }
  flush_output();
  if (!verdict.conforms()) return Exit::mismatch;
  return line.claimed.empty() || verdict.bits_compared > 0 ? Exit::ok : Exit::incomplete;
}

Exit answer_each_line(const Arguments& arguments) {
  CaseReader reader("-");
  Exit worst = Exit::ok;
  bool judged_some = false;
  bool could_not_judge = false;
  while (true) {
    std::optional<SpelledLine> spelled;
    const auto parse = [&](std::string_view text, CaseLine&) {
      if (!text.starts_with("//")) spelled = parse_spelled_line(text);
    };
    try {
      if (reader.next(parse) == nullptr) break;
    } catch (const InputError& error) {
      if (::isatty(STDIN_FILENO) == 0) throw;
      print_error(error.what());  // a person can try again
      worst = Exit::bad_input;
      continue;
    }
    if (!spelled) continue;
    const Exit exit = answer(*spelled, arguments.profile.value_or(reader.profile()), arguments);
    if (exit == Exit::mismatch) worst = std::max(worst, exit);
    judged_some = judged_some || (exit == Exit::ok && !spelled->line.claimed.empty());
    could_not_judge = could_not_judge || exit == Exit::incomplete;
  }
  for (const std::string& shortfall : reader.shortfalls()) print_error(shortfall);
  // Among claims that were judged, one that cannot be is no failure.
  const bool is_incomplete = (could_not_judge && !judged_some) || !reader.shortfalls().empty();
  return worst == Exit::ok && is_incomplete ? Exit::incomplete : worst;
}

}  // namespace

Exit run_eval(const Arguments& arguments) {
  if (arguments.words.size() == 1 && arguments.words[0] == "-") return answer_each_line(arguments);
  return answer(parse_spelled_line(arguments.joined_words()),
                arguments.profile.value_or(Profile::portable), arguments);
}

}  // namespace bitoracle::cli
