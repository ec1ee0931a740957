#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <string>

namespace ferry::ptx {

/// Appends to a string with every call inlined. Most of what is printed is register numbers, and raw_ostream
/// formats those out of line.
class TextBuffer {
public:
  explicit TextBuffer(size_t expectedSize) { text_.reserve(expectedSize); }

  TextBuffer& operator<<(std::string_view piece) {
    if (piece.size() > chunk_.size() - used_) [[unlikely]] {
      flush();
      text_.append(piece);
      return *this;
    }
    std::copy_n(piece.data(), piece.size(), chunk_.data() + used_);
    used_ += piece.size();
    return *this;
  }

  TextBuffer& operator<<(char character) { return *this << std::string_view(&character, 1); }

  template <std::integral Number>
  TextBuffer& operator<<(Number number) {
    constexpr size_t MaxDigits = 20;
    if (chunk_.size() - used_ < MaxDigits) [[unlikely]]
      flush();
    used_ = std::to_chars(chunk_.data() + used_, chunk_.data() + chunk_.size(), number).ptr - chunk_.data();
    return *this;
  }

  std::string take() {
    flush();
    return std::move(text_);
  }

private:
  void flush() {
    text_.append(chunk_.data(), used_);
    used_ = 0;
  }

  std::string text_;
  size_t used_ = 0;
  std::array<char, 4096> chunk_{};
};

} // namespace ferry::ptx
