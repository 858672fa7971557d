// Appending many short pieces to a string, which would make a call for each.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace bitoracle {

struct Hex {
  std::uint64_t bits;  // written with 0x
};

// The string has all the text once this is gone.
class TextWriter {
 public:
  explicit TextWriter(std::string& text) : text_(text) {}
  TextWriter(const TextWriter&) = delete;
  TextWriter& operator=(const TextWriter&) = delete;
  ~TextWriter() { flush(); }

  [[gnu::always_inline]] TextWriter& operator<<(std::string_view piece) {
    if (piece.size() > room()) {
      flush();
      text_ += piece;
    } else {
      std::char_traits<char>::copy(&held_[size_], piece.data(), piece.size());
      size_ += piece.size();
    }
    return *this;
  }
  TextWriter& operator<<(std::uint64_t number) { return write<10>(number); }
  [[gnu::flatten]] TextWriter& operator<<(Hex number) {
    return (*this << "0x").write<16>(number.bits);
  }

 private:
  static constexpr std::size_t capacity = 1024;
  static constexpr std::size_t most_digits = 20;

  std::size_t room() const { return capacity - size_; }

  template <int Base>
  [[gnu::flatten]] TextWriter& write(std::uint64_t number) {
    if (room() < most_digits) flush();
    char* const first = &held_[size_];
    size_ += static_cast<std::size_t>(std::to_chars(first, first + most_digits, number, Base).ptr -
                                      first);
    return *this;
  }

  [[gnu::noinline]] void flush() {
    if (text_.empty()) text_.reserve(size_ + 1);  // a line end is likely to follow
    text_.append(held_.data(), size_);
    size_ = 0;
  }

  std::string& text_;
  std::size_t size_ = 0;
  std::array<char, capacity + 1> held_;
};

template <class Write>
std::string written_by(Write write) {
  std::string text;
  {
    TextWriter out(text);
    write(out);
  }
  return text;
}

}  // namespace bitoracle
