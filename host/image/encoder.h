#pragma once

#include <span>

#include "host/file/output_file.h"
#include "host/image/display.h"
#include "host/image/image.h"

namespace raykiln {

/// Writes one image format as its rows arrive, so that no whole image need be in memory.
class Encoder {
 public:
  struct Target {
    OutputFile& file;
    Size size;
    Display display;
  };

  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  /// The next whole rows, from the top.
  virtual void write_rows(std::span<const Rgb> pixels) = 0;

  virtual void finish() {}
};

}  // namespace raykiln
