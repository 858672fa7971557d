#include "vectors/json_object.hpp"

#include <bitoracle/detail/errors.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "text/number.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

struct Synonym {
  std::string_view written;
  std::string_view meant;
};

constexpr auto synonyms = std::to_array<Synonym>({
    {"result", "value"},
    {"results", "value"},
    {"res", "value"},
    {"val", "value"},
    {"out", "value"},
    {"output", "value"},
    {"actual", "value"},
    {"answer", "value"},
    {"valueout", "value"},
    {"destout", "value"},
    {"flagsout", "flags"},
    {"outflags", "flags"},
    {"eflagsout", "flags"},
    {"rflagsout", "flags"},
    {"newflags", "flags"},
    {"flagsafter", "flags"},
    {"pred", "predicate"},
});

std::string only_letters(std::string_view key) {
  std::string letters = to_lower(key);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-' || is_blank(c); });
  return letters;
}

// Empty for a key that is the writer's own.
std::string_view key_meant_by(std::string_view key) {
  const std::string letters = only_letters(key);
  if (const auto found = std::ranges::find(synonyms, letters, &Synonym::written);
      found != synonyms.end())
    return found->meant;
  for (const std::string_view known : json_keys) {
    if (letters == only_letters(known)) return known;
  }
  for (const std::string_view known :
       std::span(json_keys).first(static_cast<unsigned>(JsonKey::id))) {
    if (letters.size() <= known.size() + 1 && edit_distance(letters, only_letters(known)) <= 1)
      return known;
  }
  return {};
}

void refuse_near_miss(std::string_view key, std::vector<std::string>& own_keys) {
  constexpr std::size_t most_kept = 32;
  if (std::ranges::find(own_keys, key) != own_keys.end()) return;
  if (const std::string_view meant = key_meant_by(key); !meant.empty())
    throw InputError(
        fmt::format("the key {} would be ignored; did you mean \"{}\"?", quote(key), meant));
  if (own_keys.size() < most_kept) own_keys.emplace_back(key);
}

// Unrolled, each comparison is of a length and a word or two.
std::size_t index_of_key(std::string_view key) {
#pragma GCC unroll 32
  for (std::size_t index = 0; index < json_keys.size(); ++index) {
    if (key.size() == json_keys[index].size() &&
        std::memcmp(key.data(), json_keys[index].data(), json_keys[index].size()) == 0)
      return index;
  }
  return json_keys.size();
}

}  // namespace

JsonObject::JsonObject(const JsonValue& object, std::vector<std::string>& own_keys) {
  if (object.kind != JsonValue::Kind::object) return;
  for (const JsonValue& member : object) {
    const std::size_t index = index_of_key(member.key);
    if (index == json_keys.size()) {
      refuse_near_miss(member.key, own_keys);
    } else if (std::exchange(members_[index], &member) != nullptr) {
      throw InputError(fmt::format("the key {} stands twice in one object", quote(member.key)));
    }
  }
}

const JsonValue& JsonObject::operator[](JsonKey key) const {
  if (!has(key)) throw InputError(fmt::format("the object has no \"{}\"", name_of(key)));
  return *find(key);
}

std::string_view JsonObject::string_at(JsonKey key) const {
  const JsonValue& value = (*this)[key];
  if (value.kind != JsonValue::Kind::string)
    throw InputError(fmt::format("\"{}\" must be a string", name_of(key)));
  return trim(value.text);
}

std::uint64_t JsonObject::bits_at(JsonKey key, unsigned width, std::uint64_t otherwise) const {
  return has(key) ? bits_of(*find(key), width, name_of(key)) : otherwise;
}

// A float is refused: it may be an integer that its writer has already rounded.
std::uint64_t bits_of(const JsonValue& value, unsigned width, std::string_view what) {
  if (value.kind == JsonValue::Kind::string)
    return parse_without_octal(trim(value.text)).bits(width, what);
  if (value.is_integer()) return parse_number(value.text).bits(width, what);
  throw InputError(fmt::format("{} must be a hex string or an integer of up to 64 bits", what));
}

}  // namespace bitoracle
