#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "host/file/output_file.h"

namespace raykiln {

/// An `OutputFile` for libraries that seek, write a few bytes at a time, and would reword or
/// swallow an exception. To them every write succeeds; the first failure is kept for `flush` to
/// throw.
class LibrarySink {
 public:
  explicit LibrarySink(OutputFile& file) : file_(file) {}

  void write(std::string_view bytes) noexcept;
  void seek(uint64_t position) noexcept;

  [[nodiscard]] uint64_t position() const { return position_; }
  [[nodiscard]] uint64_t size() const { return size_; }

  void flush();

 private:
  template <class Action>
  void keeping_failure(Action action) noexcept;
  void write_pending();

  OutputFile& file_;
  std::string pending_;
  uint64_t position_ = 0;
  uint64_t size_ = 0;
  std::exception_ptr failure_;
};

}  // namespace raykiln
