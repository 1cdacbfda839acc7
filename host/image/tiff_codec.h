#pragma once

#include <tiffio.h>

#include <array>
#include <cstdio>
#include <memory>
#include <new>

#include "host/input/text.h"

namespace raykiln {

/// Owns libtiff's handle on a `ByteSource` or a `LibrarySink`, and turns its errors into `Failure`.
template <class Stream, class Failure>
class TiffCodec {
 public:
  TiffCodec(Stream& stream, const char* mode) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_message, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_message, nullptr);
    tiff_.reset(TIFFClientOpenExt(
        "image", mode, &stream, read, write, seek, [](thandle_t) { return 0; },
        [](thandle_t handle) { return stream_of(handle).size(); }, nullptr, nullptr,
        options.get()));
    require(tiff_ != nullptr);
  }
  TiffCodec(const TiffCodec&) = delete;
  TiffCodec& operator=(const TiffCodec&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }

  /// Throws the library's last complaint unless its call succeeded.
  void require(bool succeeded) const {
    if (!succeeded) throw Failure("TIFF error: {}", excerpt(error_.data(), error_.size()));
  }

  /// A tag's value, its default, or zero.
  template <class Value>
  [[nodiscard]] Value field(uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  template <class... Values>
  void set_field(uint32_t tag, Values... values) {
    require(TIFFSetField(get(), tag, values...) == 1);
  }

 private:
  using Message = std::array<char, 300>;

  [[gnu::format(printf, 4, 0)]] static int keep_message(TIFF* /*tiff*/, void* place,
                                                        const char* /*module*/, const char* format,
                                                        va_list arguments) {
    if (auto* message = static_cast<Message*>(place)) {
      std::vsnprintf(message->data(), message->size(), format, arguments);
    }
    return 1;  // Handled, so not printed.
  }

  static Stream& stream_of(thandle_t handle) { return *static_cast<Stream*>(handle); }

  static tmsize_t read(thandle_t handle, void* data, tmsize_t count) {
    if constexpr (requires { &Stream::take; }) {
      return static_cast<tmsize_t>(
          stream_of(handle).take(count).copy(static_cast<char*>(data), count));
    }
    return 0;
  }

  static tmsize_t write(thandle_t handle, void* data, tmsize_t count) {
    if constexpr (requires { &Stream::write; }) {
      stream_of(handle).write({static_cast<char*>(data), static_cast<size_t>(count)});
      return count;
    }
    return 0;
  }

  static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    Stream& stream = stream_of(handle);
    if (whence == SEEK_CUR) offset += stream.position();
    if (whence == SEEK_END) offset += stream.size();
    stream.seek(offset);
    return offset;
  }

  Message error_{"the file is corrupt"};
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace raykiln
