#pragma once

#include <algorithm>
#include <string_view>

#include "host/image/image_writer.h"

namespace raykiln {

/// Writes one image format as its rows arrive, so that no whole image need be in memory.
class Encoder {
 public:
  /// Enough to keep dozens of cores busy.
  static constexpr size_t usual_band_bytes = size_t{16} << 20;

  Encoder(OutputFile& file, const ImageSpec& spec) : file_(file), spec_(spec) {}
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  /// How many rows are compressed together. It follows from the spec alone, as the file's bytes do.
  [[nodiscard]] virtual uint32_t rows_per_run() const {
    constexpr size_t usual_run_bytes = size_t{256} << 10;
    return static_cast<uint32_t>(
        std::clamp<size_t>(usual_run_bytes / spec_.row_bytes(), 1, spec_.size.height));
  }

  /// The next rows from the top: whole runs, unless they end the image.
  virtual void write_rows(std::string_view rows) = 0;

  virtual void finish() {}

 protected:
  [[nodiscard]] size_t run_bytes() const { return rows_per_run() * spec_.row_bytes(); }

  OutputFile& file_;
  ImageSpec spec_;
};

}  // namespace raykiln
