#include <bitoracle/case_file.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "describe.hpp"
#include "reference.hpp"
#include "text/text.hpp"

namespace bitoracle::reference {
namespace {

// What one recording says about one form.
struct Extent {
  std::uint64_t lines = 0;
  std::map<std::string, std::uint64_t> cases_by_method;
  std::uint64_t mismatches = 0;
  std::set<std::string> faults;
  std::string limit;
  bool proved = false;

  bool ran(const std::string& method) const {
    return cases_by_method.contains(method) && mismatches == 0;
  }
};

struct Source {
  std::filesystem::path file;
  std::string identity;
  Profile profile{};
  bool is_partial = false;
  std::map<const Instruction*, Extent> by_form;
};

// The word after " key=" in a line of totals.
std::string field_of(std::string_view line, const std::string& key) {
  const std::string_view rest = line.substr(line.find(" " + key + "=") + key.size() + 2);
  return std::string(rest.substr(0, rest.find(' ')));
}

Source read_source(const std::filesystem::path& path) {
  Source source{path.filename(), {}, {}, false, {}};
  CaseReader reader(path, [&](std::string_view key, std::string_view value) {
    if (key == "source" && !source.identity.empty() && source.identity != value)
      throw InputError("record one back end in each file");
    if (key == "source") source.identity = value;
    if (key == "profile") source.profile = find_profile(value);
    if (key == "partial") source.is_partial = true;
    if (key != "checked" && key != "fault" && key != "proved" && key != "limit") return;
    Extent& extent = source.by_form[&find_instruction(value.substr(0, value.find(' ')))];
    if (key == "proved") extent.proved = true;
    if (key == "limit") extent.limit = value.substr(value.find(' '));
    if (key == "fault") extent.faults.insert(field_of(value, "name"));
    if (key != "checked") return;
    extent.cases_by_method[field_of(value, "method")] = std::stoull(field_of(value, "cases"));
    extent.mismatches += std::stoull(field_of(value, "mismatches"));
  });
  while (const CaseLine* line = reader.next()) ++source.by_form[line->instruction].lines;
  if (!reader.shortfalls().empty()) throw InputError(reader.shortfalls().front());
  return source;
}

std::string in_words(const Form& form, const std::string& source, const Extent& extent) {
  if (extent.proved) return "proved equal for all inputs, in all profiles";
  std::string text;
  for (const auto& [method, cases] : extent.cases_by_method)
    text += fmt::format("{} {}, ", grouped(cases), method);
  text += grouped(extent.lines) + " recorded" + extent.limit;
  if (extent.mismatches > 0) text += fmt::format("; {} MISMATCHES", grouped(extent.mismatches));
  for (const std::string& fault : extent.faults) text += "; showed the compiler fault " + fault;
  return form.family == Family::cuda && source.find("PTX compiler") != std::string::npos
             ? text + "; run as equivalent PTX"
             : text;
}

std::string row_of(const Instruction& instruction, const std::vector<Source>& sources,
                   std::map<std::string, unsigned>& totals) {
  bool proved = false;
  std::string status = "no recording";
  std::string details;
  for (const Source& source : sources) {
    const auto found = source.by_form.find(&instruction);
    if (found == source.by_form.end()) continue;
    proved = proved || found->second.proved;
    if (found->second.proved) continue;
    if (status != "exhaustive") status = found->second.ran("exhaustive") ? "exhaustive" : "sampled";
    details += fmt::format("{}`{}`: {}", details.empty() ? "" : "<br>", source.file.stem().string(),
                           in_words(instruction.form(), source.identity, found->second));
  }
  ++totals[status];
  totals["proved"] += proved ? 1 : 0;
  return fmt::format("| `{}` | {} | {} | {} |\n", instruction.form().name,
                     proved ? "proved" : "sampled", status, details);
}

std::string page_of(const std::vector<Source>& sources) {
  std::map<std::string, unsigned> totals;
  std::string forms;
  for (const Instruction& instruction : instructions())
    forms += row_of(instruction, sources, totals);
  std::string legend;
  for (const Source& source : sources) {
    legend += fmt::format("| [`{}`](../tests/recordings/{}) | {} | {} | {} |\n",
                          source.file.stem().string(), source.file.string(),
                          source.identity + (source.is_partial ? "; a partial run" : ""),
                          source.by_form.begin()->second.proved ? "all" : name_of(source.profile),
                          source.by_form.size());
  }
  return fmt::format(R"(<!-- {} -->
# Evidence

What each form has been checked against, derived from the files in `tests/recordings`.
[Verifying](verifying.md) defines the methods and says how to add a recording.

Of {} forms, {} are proved equal to the slow model. Against an outside source, {} are checked
exhaustively and {} are sampled; {} have no recording.

| File | Source | Profile | Forms |
| --- | --- | --- | --- |
{}
A run's case count comes from the totals that it wrote into its file. *Recorded* cases are the
lines of the file, which the tests replay. No run had a mismatch unless its entry says so.

| Form | Slow model | Outside | Runs |
| --- | --- | --- | --- |
{})",
                     notice, instructions().size(), totals["proved"], totals["exhaustive"],
                     totals["sampled"], totals["no recording"], legend, forms);
}

std::string table_of(const std::vector<Source>& sources) {
  std::ostringstream constants;
  std::ostringstream rows;
  std::size_t count = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    constants << "constexpr std::string_view source_" << i << " = "
              << std::quoted(sources[i].identity) << ";\n";
    for (const auto& [instruction, extent] : sources[i].by_form) {
      rows << fmt::format("    {{\"{}\", source_{}, \"{}\"}},\n", instruction->form().name, i,
                          in_words(instruction->form(), sources[i].identity, extent));
      ++count;
    }
  }
  return fmt::format("// {}\n{}\nconstexpr std::array<Evidence, {}> evidence_table{{{{\n{}}}}};\n",
                     notice, constants.str(), count, rows.str());
}

}  // namespace

EvidenceFiles evidence_files(const std::filesystem::path& recordings) {
  std::vector<Source> sources;
  for (const auto& file : std::filesystem::directory_iterator(recordings)) {
    if (file.path().extension() != ".log") sources.push_back(read_source(file));
  }
  std::ranges::sort(sources, {}, &Source::file);
  return {page_of(sources), table_of(sources)};
}

}  // namespace bitoracle::reference
