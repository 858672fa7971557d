#include <bitoracle/case_file.hpp>
#include <bitoracle/cases.hpp>

#include <fmt/core.h>

#include "commands.hpp"
#include "json_cases.hpp"
#include "left_out.hpp"
#include "output.hpp"

namespace bitoracle::cli {
namespace {

std::uint64_t cases_to_write(const Form& form, const Arguments& arguments) {
  if (arguments.count) return *arguments.count;
  const std::uint64_t count = std::max(least_gen_count, sample_sizes(form).essential);
  return sample_cases(form, arguments.seed, count)->size();
}

}  // namespace

Exit run_gen(const Arguments& arguments) {
  const std::vector<const Instruction*> selected = select_instructions(arguments.words);
  const Profile profile = arguments.profile.value_or(Profile::portable);
  CaseNumber number{0, 0};
  for (const Instruction* instruction : selected)
    number.of += cases_to_write(instruction->form(), arguments);
  if (arguments.count) warn_of_left_out(selected, arguments.seed, *arguments.count);
  if (!arguments.json) {
    const std::string source =
        fmt::format("bitoracle's model, not hardware; seed {}", arguments.seed);
    print_line(case_file_header(source, profile, number.of));
  }
  for (const Instruction* instruction : selected) {
    // A form with fewer inputs than the count goes through them again.
    for (std::uint64_t left = cases_to_write(instruction->form(), arguments); left > 0;) {
      const auto cases = sample_cases(instruction->form(), arguments.seed, left);
      for_each_batch(instruction->form(), *cases, [&](const CaseBatch& batch) {
        for (std::size_t i = 0; i < batch.cases(); ++i) {
          CaseLine line{instruction, batch.lanes_of(i)};
          line.claimed = evaluate(line, profile);
          ++number.id;
          print_line(arguments.json ? format_json_case(line, profile, number)
                                    : format_case_line(line));
        }
      });
      left -= cases->size();
    }
  }
  if (!arguments.json) print_line(case_file_end);
  return Exit::ok;
}

}  // namespace bitoracle::cli
