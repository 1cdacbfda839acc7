#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace raykiln {

/// A place in bytes that lie in memory, or in a file of which only a window is kept.
class ByteSource {
 public:
  /// The bytes must outlive this.
  explicit ByteSource(std::string_view bytes) : window_(bytes), size_(bytes.size()) {}

  /// A pipe cannot be gone over twice, so it is read whole. Throws `InputError`.
  explicit ByteSource(const std::filesystem::path& path);

  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;

  [[nodiscard]] uint64_t size() const { return size_; }
  [[nodiscard]] uint64_t position() const { return position_; }
  [[nodiscard]] uint64_t left() const { return size_ - position_; }

  /// Stops at the end.
  void seek(uint64_t position) { position_ = std::min(position, size_); }
  void skip(uint64_t count) { seek(position_ + count); }

  /// The next `count` bytes, or fewer at the end. They last until the next `peek` or `take`.
  std::string_view peek(uint64_t count) {
    count = std::min(count, left());
    if (position_ < window_start_ || position_ + count > window_start_ + window_.size()) {
      move_window(count);
    }
    return window_.substr(position_ - window_start_, count);
  }

  /// The same, and moves past them.
  std::string_view take(uint64_t count) {
    const std::string_view bytes = peek(count);
    position_ += bytes.size();
    return bytes;
  }

 private:
  void move_window(uint64_t count);

  std::ifstream file_;
  std::string buffer_;
  std::string_view window_;
  uint64_t window_start_ = 0;
  uint64_t size_ = 0;
  uint64_t position_ = 0;
};

}  // namespace raykiln
