// One line of JSON as values, in memory that the next line uses again.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bitoracle {

// The items of a list, or the members of an object, follow it in memory.
struct JsonValue {
  enum class Kind { null, yes, no, number, string, list, object };

  struct Iterator {
    const JsonValue& operator*() const { return *at; }
    void operator++() { at += at->extent; }
    bool operator==(const Iterator&) const = default;

    const JsonValue* at;
  };

  Iterator begin() const { return {this + 1}; }
  Iterator end() const { return {this + extent}; }
  bool is_integer() const;  // of up to 64 bits

  Kind kind;
  std::uint32_t size;     // of a list or an object
  std::uint32_t extent;   // in values, with all that it holds
  std::string_view key;   // in its object
  std::string_view text;  // of a string or a number
};

class JsonParser {
 public:
  // Valid until the next call. Throws InputError for anything but one object.
  const JsonValue& parse_object(std::string_view text);

 private:
  std::string bytes_;
  std::vector<JsonValue> values_;
};

}  // namespace bitoracle
