// The members of a case or of a lane, read so that no answer among them can be passed over.
#pragma once

#include <array>

#include "vectors/json_parser.hpp"

namespace bitoracle {

// clang-format off
enum class JsonKey {
  value, flags, defined, flags_defined, predicate, unsupported,  // of a result
  id, of, form, operands, dest, flags_in, profile, expected, lanes, seal, encoding, assembly, bytes,
  before, after,
};
inline constexpr auto json_keys = std::to_array<std::string_view>({
  "value", "flags", "defined", "flags_defined", "predicate", "unsupported",
  "id", "of", "form", "operands", "dest", "flags_in", "profile", "expected", "lanes", "seal", "encoding", "asm", "bytes",
  "before", "after",
});
// clang-format on

constexpr std::string_view name_of(JsonKey key) { return json_keys[static_cast<unsigned>(key)]; }

// All of this throws InputError.
class JsonObject {
 public:
  // Refuses a key that stands twice, and one that is not read but looks like one that is.
  // `own_keys` keeps a few that were found harmless.
  JsonObject(const JsonValue& object, std::vector<std::string>& own_keys);

  // Null if the key is absent, or holds null.
  const JsonValue* find(JsonKey key) const {
    const JsonValue* value = members_[static_cast<unsigned>(key)];
    return value == nullptr || value->kind == JsonValue::Kind::null ? nullptr : value;
  }
  bool has(JsonKey key) const { return find(key) != nullptr; }
  const JsonValue& operator[](JsonKey key) const;

  std::string_view string_at(JsonKey key) const;
  std::uint64_t bits_at(JsonKey key, unsigned width, std::uint64_t otherwise) const;

 private:
  std::array<const JsonValue*, json_keys.size()> members_{};
};

std::uint64_t bits_of(const JsonValue& value, unsigned width, std::string_view what);

}  // namespace bitoracle
