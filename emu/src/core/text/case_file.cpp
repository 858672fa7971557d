#include <bitoracle/case_file.hpp>

#include <fmt/core.h>

#include <charconv>

#include "text/line_reader.hpp"
#include "text/text.hpp"

namespace bitoracle {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

// Removes the words, however much white space stands between them.
bool remove_words(std::string_view& text, std::initializer_list<std::string_view> words) {
  std::string_view rest = text;
  for (const std::string_view word : words) {
    if (!remove_prefix(rest, word)) return false;
    rest = trim(rest);
  }
  text = rest;
  return true;
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t,;#"));
}

bool is_empty_row(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c == ',' || c == ';' || is_blank(c); });
}

}  // namespace

std::string case_file_header(std::string_view source, Profile profile, std::uint64_t cases) {
  return fmt::format(
      "# bitoracle cases {}\n# source: {}\n# profile: {}\n# bitoracle expects {} cases",
      case_format_version, on_one_line(source), name_of(profile), cases);
}

ReadBytes read_from(std::string_view text) {
  return [text](std::span<char> into) mutable {
    const std::size_t count = text.copy(into.data(), into.size());
    text.remove_prefix(count);
    return count;
  };
}

CaseReader::CaseReader(std::string name, ReadBytes read, OnHeader on_header)
    : file_name_(std::move(name)),
      lines_(std::make_unique<LineReader>(std::move(read))),
      on_header_(std::move(on_header)) {}

CaseReader::~CaseReader() = default;

std::uint64_t CaseReader::line_number() const { return lines_->line_number(); }

bool CaseReader::line_has_end() const { return lines_->line_has_end(); }

std::string CaseReader::place() const { return fmt::format("{}:{}", file_name_, line_number()); }

const CaseLine* CaseReader::next(const Parse& parse) {
  try {
    while (const auto line = lines_->next()) {
      if (line->find('\0') != std::string_view::npos) {
        throw InputError("this is UTF-16 or binary data; save the file as UTF-8");
      }
      // The mark can stand on any line, because files get joined with cat.
      const std::string_view text =
          trim(line->substr(line->starts_with(utf8_mark) ? utf8_mark.size() : 0));
      if (text.starts_with('#')) {
        hear_comment_ ? hear_comment_(text) : read_comment(trim(text.substr(1)));
      } else if (promised_ && !line_has_end()) {
        break;  // half a number would read as a wrong result
      } else if (!is_empty_row(text)) {
        parse(text, case_);
        ++cases_in_part_;
        return &case_;
      }
    }
    end_part(false);
    return nullptr;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", place(), error.what()));
  }
}

void CaseReader::end_part(bool is_marked) {
  if (promised_ && (!is_marked || cases_in_part_ < *promised_)) {
    shortfalls_.push_back(fmt::format(
        "{}: {} of {} cases came{}", file_name_, cases_in_part_, *promised_,
        is_marked ? "" : fmt::format(", and then no '{}': the file was cut short", case_file_end)));
  }
  promised_.reset();
}

void CaseReader::read_comment(std::string_view comment) {
  if (std::string_view rest = comment;
      remove_words(rest, {"bitoracle", "end"}) && is_empty_row(rest)) {
    end_part(true);
    profile_ = Profile::portable;
    return;
  }
  if (std::string_view rest = comment; remove_words(rest, {"bitoracle", "expects"})) {
    std::uint64_t cases = 0;
    if (std::from_chars(rest.data(), rest.data() + rest.size(), cases).ec != std::errc()) return;
    end_part(false);
    promised_ = cases;
    cases_in_part_ = 0;
    return;
  }
  if (remove_words(comment, {"bitoracle", "cases"})) {
    const std::string_view version = first_word(comment);
    if (version.empty() || version[0] < '0' || version[0] > '9') return;  // only prose
    if (version != std::to_string(case_format_version)) {
      throw InputError(
          fmt::format("case format version {} is not supported; this release reads version {}",
                      quote(version), case_format_version));
    }
    end_part(false);
    profile_ = Profile::portable;
    return;
  }
  const std::size_t colon = comment.find(':');
  if (colon == std::string_view::npos) return;
  const std::string key = to_lower(trim(comment.substr(0, colon)));
  const std::string_view value = trim(comment.substr(colon + 1));
  if (key == "profile") profile_ = find_profile(first_word(value));
  if (on_header_) on_header_(key, value);
}

}  // namespace bitoracle
