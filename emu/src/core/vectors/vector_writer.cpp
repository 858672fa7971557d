#include <bitoracle/vectors.hpp>

#include <fmt/core.h>

#include "vectors/case_source.hpp"
#include "vectors/json_cases.hpp"

namespace bitoracle {

VectorWriter::VectorWriter(const Instructions& forms, const VectorOptions& options)
    : options_(options), source_(std::make_unique<CaseSource>(forms, options)) {}

VectorWriter::~VectorWriter() = default;

std::string VectorWriter::next_lines() {
  const bool json = options_.json || options_.machine_code;
  std::vector<TestCase> cases;
  source_->add_some(cases);
  std::string text;
  for (TestCase& one : cases) {
    if (one.number.id == 1 && !json) {
      const auto source = fmt::format("bitoracle's model, not hardware; seed {}", options_.seed);
      text = case_file_header(source, options_.profile, one.number.of) + '\n';
    }
    one.line.claimed = evaluate(one.line, options_.profile);
    if (json) {
      add_json_case(text, one, options_.profile);
    } else {
      append_case_line(text, one.line);
    }
    text += '\n';
    if (one.number.id == one.number.of && !json) text.append(case_file_end).push_back('\n');
  }
  return text;
}

}  // namespace bitoracle
