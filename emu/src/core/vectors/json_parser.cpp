#include "vectors/json_parser.hpp"

#include <bitoracle/detail/errors.hpp>

// Apart from any copy in the user's program.
#define RAPIDJSON_NAMESPACE bitoracle_rapidjson
#include <rapidjson/reader.h>

#include <array>
#include <charconv>

namespace bitoracle {
namespace {

namespace rapidjson = RAPIDJSON_NAMESPACE;

// The parser recurses, so the depth has a limit.
constexpr std::size_t deepest_json = 256;

class ValueLister : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ValueLister> {
 public:
  using Kind = JsonValue::Kind;

  explicit ValueLister(std::vector<JsonValue>& values) : values_(values) {}

  bool Null() { return add(Kind::null); }
  bool Bool(bool value) { return add(value ? Kind::yes : Kind::no); }
  bool RawNumber(const char* text, unsigned size, bool) { return add(Kind::number, {text, size}); }
  bool String(const char* text, unsigned size, bool) { return add(Kind::string, {text, size}); }
  bool Key(const char* text, unsigned size, bool) {
    key_ = {text, size};
    return true;
  }
  bool StartObject() { return open(Kind::object); }
  bool StartArray() { return open(Kind::list); }
  bool EndObject(unsigned size) { return close(size); }
  bool EndArray(unsigned size) { return close(size); }

 private:
  bool add(Kind kind, std::string_view text = {}) {
    values_.push_back({kind, 0, 1, key_, text});
    return true;
  }

  bool open(Kind kind) {
    if (depth_ == open_.size()) return false;
    open_[depth_++] = values_.size();
    return add(kind);
  }

  bool close(unsigned size) {
    const std::size_t at = open_[--depth_];
    values_[at].size = size;
    values_[at].extent = static_cast<std::uint32_t>(values_.size() - at);
    return true;
  }

  std::vector<JsonValue>& values_;
  std::string_view key_;
  std::array<std::size_t, deepest_json> open_;
  std::size_t depth_ = 0;
};

}  // namespace

bool JsonValue::is_integer() const {
  const auto reads_as = [&](auto number) {
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && stop == text.data() + text.size();
  };
  return kind == Kind::number && (reads_as(std::uint64_t{}) || reads_as(std::int64_t{}));
}

const JsonValue& JsonParser::parse_object(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  bytes_ = text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  values_.clear();
  ValueLister lister(values_);
  rapidjson::InsituStringStream stream(bytes_.data());
  constexpr unsigned how = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<how>(stream, lister);
  if (result.Code() == rapidjson::kParseErrorTermination)
    throw InputError("the line is nested deeper than the limit of " + std::to_string(deepest_json));
  // The library takes a zero byte for the end.
  if (result.IsError() || stream.Tell() != bytes_.size() ||
      values_[0].kind != JsonValue::Kind::object) {
    throw InputError(
        "the line is not one valid JSON object; JSON Lines has one on each line, with no list "
        "around them");
  }
  return values_[0];
}

}  // namespace bitoracle
