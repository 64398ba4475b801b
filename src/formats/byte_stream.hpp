// Reads an input from front to back, through a buffer.
#pragma once

#include <string>

#include "formats/input.hpp"

namespace gridreach::detail {

class ByteStream {
 public:
  explicit ByteStream(const Input& input) : input_(input) {}

  /// The offset of the next byte.
  [[nodiscard]] std::uint64_t offset() const { return buffer_offset_ + used_; }
  [[nodiscard]] std::uint64_t remaining() const { return input_.size() - offset(); }

  /// The next byte, or -1 at the end.
  int peek() { return used_ < buffer_.size() || refill() ? static_cast<unsigned char>(buffer_[used_]) : -1; }
  int take() {
    const int byte = peek();
    used_ += byte >= 0 ? 1 : 0;
    return byte;
  }
  /// False if the input ends first.
  bool read(void* bytes, std::size_t count) {
    for (char* next = static_cast<char*>(bytes); count > 0;) {
      if (peek() < 0) return false;
      const std::size_t some = buffer_.copy(next, count, used_);
      used_ += some;
      next += some;
      count -= some;
    }
    return true;
  }

 private:
  bool refill() {
    buffer_offset_ = offset();
    used_ = 0;
    buffer_.resize(1 << 16);
    buffer_.resize(input_.read_at(buffer_offset_, buffer_.data(), buffer_.size()));
    return !buffer_.empty();
  }

  const Input& input_;
  std::string buffer_;
  std::uint64_t buffer_offset_ = 0;
  std::size_t used_ = 0;
};

}  // namespace gridreach::detail
