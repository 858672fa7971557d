#include "text/line_reader.hpp"

#include <algorithm>
#include <cstring>

namespace bitoracle {

std::optional<std::string_view> LineReader::next() {
  ++line_number_;
  if (after_carriage_return_ && (begin_ < end_ || read_more()) && buffer_[begin_] == '\n') ++begin_;
  after_carriage_return_ = false;

  std::size_t length = 0;
  do {
    length = std::min(find('\n', line_feed_), find('\r', carriage_return_)) - begin_;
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

// A file has one kind of line end, so the search for the other must not start anew on each line.
std::size_t LineReader::find(char mark, std::size_t& searched_to) const {
  searched_to = std::max(searched_to, begin_);
  if (searched_to == end_ || buffer_[searched_to] == mark) return searched_to;
  return searched_to =
             std::min(std::string_view(buffer_.data(), end_).find(mark, searched_to), end_);
}

bool LineReader::read_more() {
  if (finished_) return false;
  if (begin_ > 0) std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  for (std::size_t* place : {&end_, &line_feed_, &carriage_return_})
    *place -= std::min(*place, begin_);
  begin_ = 0;
  finished_ = true;  // also if the read throws
  const std::size_t count = read_(std::span(buffer_).subspan(end_));
  finished_ = count == 0;
  end_ += count;
  return count > 0;
}

}  // namespace bitoracle
