#include "host/image/library_sink.h"

#include <algorithm>

namespace raykiln {

template <class Action>
void LibrarySink::keeping_failure(Action action) noexcept {
  if (failure_) return;
  try {
    action();
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void LibrarySink::write(std::string_view bytes) noexcept {
  position_ += bytes.size();
  size_ = std::max(size_, position_);
  keeping_failure([&] {
    constexpr size_t most_pending = size_t{64} << 10;
    if (pending_.size() + bytes.size() <= most_pending) {
      pending_ += bytes;
    } else {
      write_pending();
      file_.write(bytes);
    }
  });
}

void LibrarySink::seek(uint64_t position) noexcept {
  if (position == position_) return;
  position_ = position;
  keeping_failure([&] {
    write_pending();
    file_.seek(position);
  });
}

void LibrarySink::flush() {
  keeping_failure([&] { write_pending(); });
  if (failure_) std::rethrow_exception(failure_);
}

void LibrarySink::write_pending() {
  file_.write(pending_);
  pending_.clear();
}

}  // namespace raykiln
