// A baseline as text.
#include <bitoracle/baseline.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "faults/format_fault.hpp"
#include "faults/kinds.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

// In the order of RunKind.
constexpr std::array<std::string_view, 3> headings{"[operands]", "[machine-code]", "[verify]"};

std::vector<std::string> baseline_words(std::string_view text) {
  std::string spaced = to_lower(text);
  std::ranges::replace_if(
      spaced, [](char c) { return is_blank(c) || c == ',' || c == ';' || c == '=' || c == '"'; },
      ' ');
  std::vector<std::string> words;
  detail::for_each_word(spaced, [&](std::string_view word) { words.emplace_back(word); });
  return words;
}

void require_version(std::string_view line) {
  const std::vector<std::string> words = baseline_words(line);
  if (words.size() != 3 || words[0] != "bitoracle" || words[1] != "baseline")
    throw InputError(
        fmt::format("this is no baseline: it does not start with 'bitoracle baseline {}'",
                    baseline_format_version));
  if (words[2] != std::to_string(baseline_format_version)) {
    throw InputError(
        fmt::format("baseline version {} is not supported; this release reads version {}",
                    quote(words[2]), baseline_format_version));
  }
}

std::string kind_named(const Form& form, std::string_view word) {
  std::vector<std::string_view> names;
  for (unsigned kind = 0; kind < 64; ++kind) {
    const std::string_view name = name_of_kind(form, kind);
    if (to_lower(name) == word) return std::string(name);
    if (!name.empty()) names.push_back(name);
  }
  throw InputError(
      fmt::format("{} has no fault {}; choose {}", form.name, quote(word), list_choices(names)));
}

}  // namespace

Baseline::Baseline(CaseReader&& reader) {
  std::string comments;
  reader.pass_comments_to([&](std::string_view line) { comments.append(line).push_back('\n'); });
  if (reader.next([](std::string_view text, CaseLine&) { require_version(text); }) == nullptr)
    throw InputError(reader.file_name() + ": this is no baseline: it is empty");
  other_comments_ = std::exchange(comments, {});
  std::optional<RunKind> run_kind;
  const auto read_line = [&](std::string_view text, CaseLine&) {
    const std::size_t hash = std::min(text.find('#'), text.size());
    const std::vector<std::string> words = baseline_words(text.substr(0, hash));
    if (const auto heading = std::ranges::find(headings, words.size() == 1 ? words[0] : "");
        heading != headings.end()) {
      run_kind = static_cast<RunKind>(heading - headings.begin());
      other_comments_ += std::exchange(comments, {});
      if (hash < text.size()) other_comments_.append(text.substr(hash)).push_back('\n');
      return;
    }
    if (words.size() < 2)
      throw InputError("expected a form, and then what is wrong with it; or " +
                       list_choices(headings));
    const Instruction& instruction = find_instruction(words[0]);
    Entry entry = read_entry(instruction, words);
    entry.run_kind = run_kind;
    entry.comment = text.substr(hash);
    entry.lines_above = std::exchange(comments, {});
    const auto is_same = [&](const Entry& other) {
      return other.what == entry.what && other.run_kind == run_kind && other.sample == entry.sample;
    };
    if (std::ranges::any_of(entries_[&instruction], is_same))
      throw InputError(fmt::format("{} {} stands twice", words[0], entry.what));
    entries_[&instruction].push_back(std::move(entry));
  };
  while (reader.next(read_line) != nullptr) {
  }
  other_comments_ += comments;
}

Baseline::Entry Baseline::read_entry(const Instruction& instruction,
                                     std::span<const std::string> words) {
  Entry entry{kind_named(instruction.form(), words[1])};
  const std::set<std::string> layouts = layout_names(instruction);
  const std::map<std::string_view, std::optional<std::uint64_t>*> numbers{
      {"cases", &entry.cases},
      {"of", &entry.of},
      {"sample", &entry.sample},
      {"errors", &entry.errors}};
  for (std::size_t at = 2; at < words.size(); ++at) {
    const bool has_value = at + 1 < words.size();
    if (const auto number = numbers.find(words[at]);
        number != numbers.end() && has_value && !*number->second) {
      *number->second = parse_number_within(words[++at], 0, ones(64));
    } else if (words[at] == "in" && has_value && layouts.contains(words[at + 1])) {
      while (at + 1 < words.size() && layouts.contains(words[at + 1]))
        entry.encodings.insert(words[++at]);
    } else {
      throw InputError(fmt::format(
          "expected cases=, of=, sample=, errors= or in= with encodings of {}, found {}", words[0],
          quote(words[words[at] != "in" || !has_value ? at : at + 1])));
    }
  }
  return entry;
}

std::string Baseline::Entry::lines(const Form& form) const {
  std::string line = fmt::format("{:<10} {:<11}", form.name, what);
  if (cases) line += fmt::format(" cases={}", *cases);
  if (of) line += fmt::format(" of={}", *of);
  if (sample) line += fmt::format(" sample={:#08x}", *sample);
  if (errors) line += fmt::format(" errors={:#08x}", *errors);
  if (!encodings.empty()) line += fmt::format(" in={}", fmt::join(encodings, ","));
  return fmt::format("{}{}\n", lines_above, trim(line + "  " + comment));
}

Baseline::Entry Baseline::entry_for(const FormReport& report, const Fault& fault) {
  Entry entry{fault.what, report.run_kind};
  const TestCase& example = fault.example;
  if (fault.encodings != layout_names(*report.instruction)) entry.encodings = fault.encodings;
  if (example.gap == Gap::unsupported) {
    entry.comment = "# " + printable(example.remark.substr(0, 60));
  } else if (example.gap != Gap::not_run && example.line.lanes.size() == 1) {
    entry.comment = "# " + case_text(example);
  }
  // No more can be, whatever the cases.
  if (example.gap == Gap::unsupported && fault.cases == report.totals.cases) return entry;
  entry.cases = fault.cases;
  entry.of = report.totals.cases;
  entry.sample = report.sample & digest_bits;
  entry.errors = fault.errors & digest_bits;
  return entry;
}

std::string Baseline::updated_with(std::span<const FormReport> reports) const {
  auto entries = entries_;
  std::multimap<const Instruction*, Entry> replaced;
  for (const FormReport& report : reports) {
    std::erase_if(entries[report.instruction], [&](const Entry& entry) {
      if (!report.why_skipped.empty() || !entry.is_for(report)) return false;
      replaced.emplace(report.instruction, entry);
      return true;
    });
  }
  for (const FormReport& report : reports) {
    for (const Fault& fault : report.faults) {
      Entry& entry = entries[report.instruction].emplace_back(entry_for(report, fault));
      const auto [first, last] = replaced.equal_range(report.instruction);
      const auto older = std::find_if(
          first, last, [&](const auto& each) { return each.second.what == fault.what; });
      if (older == last) continue;
      if (!older->second.comment.empty()) entry.comment = older->second.comment;
      entry.lines_above = older->second.lines_above;
      replaced.erase(older);
    }
  }
  std::string text = other_comments_;
  for (const auto& [instruction, entry] : replaced) text += entry.lines_above;
  text += fmt::format("bitoracle baseline {}\n", baseline_format_version);
  std::map<std::optional<RunKind>, std::string> by_kind;
  for (const auto& [instruction, of_form] : entries) {
    for (const Entry& entry : of_form) by_kind[entry.run_kind] += entry.lines(instruction->form());
  }
  for (const auto& [kind, lines] : by_kind)
    text += kind ? fmt::format("{}\n{}", headings.at(static_cast<unsigned>(*kind)), lines) : lines;
  return text;
}

}  // namespace bitoracle
