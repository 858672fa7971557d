// Reading a file of case lines, in constant memory.
#pragma once

#include <bitoracle/case_line.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitoracle {

inline constexpr unsigned case_format_version = 1;
inline constexpr std::size_t max_line_bytes = std::size_t{64} * 1024;

// Our own files start with this header, and are held to its number of cases.
std::string case_file_header(std::string_view source, Profile profile, std::uint64_t cases);
inline constexpr std::string_view case_file_end = "# bitoracle end";

// Puts some bytes into the span and gives their number, which is 0 only at the end.
using ReadBytes = std::function<std::size_t(std::span<char> into)>;
ReadBytes read_from(std::string_view text);         // which must outlive it
ReadBytes read_from_file(const std::string& path);  // "-" is standard input

class LineReader;

class CaseReader {
 public:
  using OnHeader = std::function<void(std::string_view key, std::string_view value)>;

  // Reads a line that is neither blank nor a comment.
  using Parse = std::function<void(std::string_view text, CaseLine& into)>;

  // "-" is standard input. `on_header` hears each "# key: value" line, its key in lower case.
  explicit CaseReader(const std::string& path, OnHeader on_header = {});
  CaseReader(std::string name, ReadBytes read, OnHeader on_header = {});
  ~CaseReader();

  // From now on comments go to `hear`, with their #, and mean nothing here.
  void pass_comments_to(std::function<void(std::string_view line)> hear) {
    hear_comment_ = std::move(hear);
  }

  // The next case, valid until the next call; null at the end. Throws InputError with the place.
  const CaseLine* next(const Parse& parse = read_case_line);

  // A message for each part so far that promised more cases than it had, or did not reach its end.
  const std::vector<std::string>& shortfalls() const { return shortfalls_; }

  // Whether this part promised a number of cases, and so is ours or answers ours.
  bool is_counted() const { return promised_.has_value(); }

  // False for a last line that the input stops in.
  bool line_has_end() const;

  // What the last "# profile:" line of this part named.
  Profile profile() const { return profile_; }
  const std::string& file_name() const { return file_name_; }
  std::uint64_t line_number() const;
  std::string place() const;  // "file:line"

 private:
  void read_comment(std::string_view comment);
  void end_part(bool is_marked);

  std::string file_name_;
  std::unique_ptr<LineReader> lines_;
  OnHeader on_header_;
  std::function<void(std::string_view)> hear_comment_;
  CaseLine case_;
  Profile profile_ = Profile::portable;
  std::optional<std::uint64_t> promised_;
  std::uint64_t cases_in_part_ = 0;
  std::vector<std::string> shortfalls_;
};

}  // namespace bitoracle
