#include "host/image/byte_source.h"

#include <cerrno>
#include <system_error>

#include "host/file/read_file.h"
#include "host/input/error.h"

namespace raykiln {

ByteSource::ByteSource(const std::filesystem::path& path) {
  std::error_code not_regular;
  size_ = std::filesystem::file_size(path, not_regular);
  if (!not_regular) file_.open(path, std::ios::binary);
  if (!file_.is_open()) {
    buffer_ = read_file(path);  // Or says why it cannot.
    window_ = buffer_;
    size_ = buffer_.size();
  }
}

void ByteSource::move_window(uint64_t count) {
  constexpr uint64_t least_bytes = uint64_t{64} << 10;
  window_ = {};
  buffer_.resize(std::min(std::max(count, least_bytes), left()));
  file_.seekg(static_cast<std::streamoff>(position_));
  if (!file_.read(buffer_.data(), std::ssize(buffer_))) {
    throw InputError("cannot read: {}", file_.eof() ? "the file shrank while it was open"
                                                    : std::generic_category().message(errno));
  }
  window_ = buffer_;
  window_start_ = position_;
}

}  // namespace raykiln
