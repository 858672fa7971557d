// Lines of a file, ended by LF, CRLF or CR.
#pragma once

#include <bitoracle/case_file.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitoracle {

// It reads only when it has no whole line left, so it can hold a dialogue through a pipe.
class LineReader {
 public:
  explicit LineReader(ReadBytes read) : read_(std::move(read)), buffer_(2 * max_line_bytes) {}

  // The next line, valid until the next call. Throws InputError, without the place.
  std::optional<std::string_view> next();
  std::uint64_t line_number() const { return line_number_; }
  bool line_has_end() const { return line_has_end_; }

 private:
  std::size_t find(char mark, std::size_t& searched_to) const;
  bool read_more();

  ReadBytes read_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t line_feed_ = 0;  // none stands before these
  std::size_t carriage_return_ = 0;
  bool after_carriage_return_ = false;
  bool line_has_end_ = true;
  bool finished_ = false;
  std::uint64_t line_number_ = 0;
};

}  // namespace bitoracle
