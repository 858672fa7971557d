// Lines of a file, ended by LF, CRLF or CR.
#pragma once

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
  // "-" is standard input. Throws InputError.
  explicit LineReader(const std::string& path);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  // The next line, valid until the next call. Throws InputError, without the place.
  std::optional<std::string_view> next();
  std::uint64_t line_number() const { return line_number_; }
  bool line_has_end() const { return line_has_end_; }

 private:
  bool read_more();

  int descriptor_;
  bool owns_descriptor_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  bool after_carriage_return_ = false;
  bool line_has_end_ = true;
  bool finished_ = false;
  std::uint64_t line_number_ = 0;
};

}  // namespace bitoracle
