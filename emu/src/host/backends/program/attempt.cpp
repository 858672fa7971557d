#include "backends/program/attempt.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include "backends/program/child.hpp"
#include "text/line_reader.hpp"
#include "text/text.hpp"
#include "vectors/json_cases.hpp"

namespace bitoracle {
namespace {

// For a program that has answered everything, but does not end with its input.
constexpr std::chrono::seconds time_to_end{2};

std::string last_lines(std::string_view text) {
  constexpr unsigned most_lines = 6;
  text = trim(text);
  std::size_t start = text.size();
  for (unsigned lines = 0; lines < most_lines && start != std::string_view::npos && start > 0;
       ++lines)
    start = text.rfind('\n', start - 1);
  return text.empty()
             ? ""
             : '\n' + std::string(trim(text.substr(start == std::string_view::npos ? 0 : start)));
}

std::optional<Breakdown> ending_of(const Child& child, const ProgramOptions& options,
                                   bool all_answered, bool had_cases) {
  const std::string errors = last_lines(child.last_error_output());
  const std::optional<int> status = child.status();
  if (!status) {
    if (all_answered && had_cases) return std::nullopt;
    return {{Gap::hang, fmt::format("nothing came for {} s; --deadline allows more{}",
                                    options.deadline.count(), errors)}};
  }
  if (WIFSIGNALED(*status))
    return {{Gap::crash, fmt::format("it died of signal {} ({}){}", WTERMSIG(*status),
                                     ::strsignal(WTERMSIG(*status)), errors)}};
  if (WEXITSTATUS(*status) != 0)
    return {{Gap::crash, fmt::format("it ended with status {}{}", WEXITSTATUS(*status), errors)}};
  if (all_answered) return std::nullopt;
  return {{Gap::silence, "it ended with status 0, but did not write the case back" + errors}};
}

}  // namespace

std::optional<Breakdown> attempt_cases(const std::vector<std::string>& command,
                                       const ProgramOptions& options,
                                       std::span<TestCase* const> cases, Profile profile,
                                       bool shows_errors) {
  std::string input;
  for (const TestCase* one : cases) {
    add_json_case(input, *one, profile);
    input += '\n';
  }
  Child child(command, input, options, shows_errors);
  LineReader lines([&](std::span<char> into) { return child.read(into); });
  std::size_t answered = 0;
  TestCase* latest = nullptr;
  const std::function case_of = [&](std::uint64_t id) -> TestCase& {
    // Most programs keep the order.
    auto found = cases.begin() + static_cast<std::ptrdiff_t>(answered);
    if (found == cases.end() || (*found)->number.id != id)
      found = std::ranges::lower_bound(cases, id, {},
                                       [](const TestCase* one) { return one->number.id; });
    if (found == cases.end() || (*found)->number.id != id)
      throw InputError(fmt::format("case {} was not asked", id));
    latest = *found;
    if (latest->gap != Gap::not_run) throw InputError(fmt::format("case {} came twice", id));
    latest->gap = Gap::none;
    return *latest;
  };
  JsonCaseReader json;
  std::optional<Breakdown> rubbish;
  std::string_view text;
  try {
    while (const auto line = lines.next()) {
      if (text = trim(*line); text.empty()) continue;
      // A program that breaks down may leave half a line.
      if (!lines.line_has_end() && child.status() != 0) break;
      json.read_answer(text, case_of);
      text = {};
      child.allow(++answered == cases.size() ? std::min(time_to_end, options.deadline)
                                             : options.deadline);
    }
  } catch (const InputError& error) {
    // It may have come after its case's answer.
    if (latest != nullptr) {
      withdraw_answer(*latest);
      latest->gap = Gap::not_run;
    }
    rubbish = {Gap::rubbish, fmt::format("{}\nit wrote: {}", error.what(), text.substr(0, 400))};
  }
  if (options.is_interrupted()) throw BackendError("interrupted; what did not run is not checked");
  return rubbish ? rubbish : ending_of(child, options, answered == cases.size(), !cases.empty());
}

}  // namespace bitoracle
