// Case lines: the one grammar of input, vector files, recordings and counterexamples.
#pragma once

#include <bitoracle/detail/encoding.hpp>
#include <bitoracle/instruction.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace bitoracle {

struct CaseLine {
  const Instruction* instruction = nullptr;
  std::vector<Inputs> lanes{};  // one, or a warp
  // What stands after the arrow, for each lane; empty without an arrow. Here `defined` and
  // `flags_defined` are the bits that the line asserts.
  std::vector<Outcome> claimed{};
  unsigned encoding = 0;  // among encodings_of(*instruction)

  CaseLine claiming(std::vector<Outcome> outcomes) const {
    return {instruction, lanes, std::move(outcomes), encoding};
  }
  // A destination in memory has only the operating size.
  unsigned result_width() const;

  bool operator==(const CaseLine&) const = default;
};

// Throws InputError. read_case_line reuses the memory of `into`.
CaseLine parse_case_line(std::string_view text);
void read_case_line(std::string_view text, CaseLine& into);

std::string format_case_line(const CaseLine& line);
void append_case_line(std::string& text, const CaseLine& line);

// What stands after the arrow.
std::string format_outcomes(const CaseLine& line, std::span<const Outcome> outcomes);

// A chip's profile gives way to `portable` in an encoding that the chip was not measured with.
Profile profile_in_effect(const CaseLine& line, Profile asked);

// The model's answer for each lane: under the profile in effect, or with just these behaviours.
std::vector<Outcome> evaluate(const CaseLine& line, Profile profile = Profile::portable);
std::vector<Outcome> evaluate(const CaseLine& line, Behaviours chip);

// A number as case lines write it. Throws InputError unless it is in the range.
std::uint64_t parse_number_within(std::string_view text, std::uint64_t least, std::uint64_t most);

}  // namespace bitoracle
