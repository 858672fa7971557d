// Reading whole instructions and their states from JSON. Both throw InputError.
#pragma once

#include <bitoracle/faults.hpp>

#include "vectors/json_object.hpp"

namespace bitoracle {

// From "bytes" and "before".
TestCase read_whole_case(const JsonObject& object);

// Fills those parts of the state after `whole` that the object has.
void read_state_after(const JsonValue& object, TestCase& whole);

}  // namespace bitoracle
