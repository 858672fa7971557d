// Cases as JSON Lines: the vectors of `gen --json`, and the answers that come back.
#pragma once

#include <bitoracle/faults.hpp>

#include <functional>
#include <optional>

#include "vectors/json_object.hpp"

namespace bitoracle {

// A digest of what was asked, so that a program cannot answer another question in its place.
std::uint32_t seal_of(const TestCase& asked, Profile profile);

// Appends it. What the line claims, if anything, goes under "expected".
void add_json_case(std::string& text, const TestCase& asked, Profile profile);

// A state's values, or its masks, as an object.
std::string json_of_state(const MachineState& state, bool masks = false);
std::string json_of_outcomes(const Form& form, std::span<const Outcome> outcomes);
std::string json_of_text(std::string_view any_bytes);

// Both throw InputError.
class JsonCaseReader {
 public:
  // A numbered case may lack any part of its result, and then does not claim it. Gives the profile
  // that the line names.
  std::optional<Profile> read_case(std::string_view text, TestCase& into);

  // Reads only the answer, into the case that `case_of` has for its "id".
  void read_answer(std::string_view text,
                   const std::function<TestCase&(std::uint64_t id)>& case_of);

 private:
  void read_result(const JsonObject& object, TestCase& asked);

  JsonParser parser_;
  std::vector<std::string> own_keys_;
};

}  // namespace bitoracle
