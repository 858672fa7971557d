#include "text/line_reader.hpp"

#include <bitoracle/case_file.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace bitoracle {

LineReader::LineReader(const std::string& path)
    : descriptor_(path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      owns_descriptor_(path != "-") {
  if (descriptor_ < 0) throw InputError(path + ": cannot open: " + std::strerror(errno));
  buffer_.resize(2 * max_line_bytes);
}

LineReader::~LineReader() {
  if (owns_descriptor_) ::close(descriptor_);
}

std::optional<std::string_view> LineReader::next() {
  ++line_number_;
  if (after_carriage_return_ && (begin_ < end_ || read_more()) && buffer_[begin_] == '\n') ++begin_;
  after_carriage_return_ = false;

  std::size_t length = 0;
  do {
    const char* line = buffer_.data() + begin_;
    const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
    length = static_cast<std::size_t>(
        std::find_if(line + length, line + (end_ - begin_), is_line_end) - line);
    if (length > max_line_bytes) {
      finished_ = true;
      begin_ = end_;
      throw InputError("the line is longer than the limit of 64 KiB");
    }
  } while (begin_ + length == end_ && read_more());
  if (begin_ == end_) return std::nullopt;

  const std::string_view line(buffer_.data() + begin_, length);
  begin_ += length;
  line_has_end_ = begin_ < end_;
  if (line_has_end_) after_carriage_return_ = buffer_[begin_++] == '\r';
  return line;
}

bool LineReader::read_more() {
  if (finished_) return false;
  if (begin_ > 0) std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= begin_;
  begin_ = 0;
  ssize_t count = 0;
  do {
    count = ::read(descriptor_, buffer_.data() + end_, buffer_.size() - end_);
  } while (count < 0 && errno == EINTR);
  finished_ = count <= 0;
  if (count < 0) throw InputError(std::string("cannot read: ") + std::strerror(errno));
  end_ += static_cast<std::size_t>(count);
  return count > 0;
}

}  // namespace bitoracle
