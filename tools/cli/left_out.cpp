#include "left_out.hpp"

#include <bitoracle/cases.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "output.hpp"

namespace bitoracle::cli {

void warn_of_left_out(std::span<const Instruction* const> forms, std::uint64_t seed,
                      std::uint64_t count) {
  constexpr std::size_t most_named = 4;
  std::multimap<std::uint64_t, const Form*, std::greater<>> by_need;
  for (const Instruction* instruction : forms) {
    const std::uint64_t essential = sample_sizes(instruction->form()).essential;
    if (count < essential) by_need.emplace(essential, &instruction->form());
  }
  std::size_t named = 0;
  for (const auto& [essential, form] : by_need) {
    if (named++ == most_named) {
      print_error(fmt::format("--count {} also leaves out essential cases of {} more form{}", count,
                              by_need.size() - most_named,
                              by_need.size() == most_named + 1 ? "" : "s"));
      return;
    }
    print_error(fmt::format("{}: --count {} leaves out {}", form->name, count,
                            left_out_of_sample(*form, seed, count)));
  }
}

}  // namespace bitoracle::cli
