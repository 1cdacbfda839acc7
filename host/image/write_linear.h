#pragma once

#include <span>

#include "host/image/image_writer.h"

namespace raykiln {

/// Gives linear colours to a writer made from `spec`, which has no further layers.
inline void write_linear(ImageWriter& writer, const ImageSpec& spec, std::span<const Rgb> pixels) {
  if (spec.pixel_type().is_float) {
    writer.write({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});
  } else {
    writer.write(to_bytes(pixels, {spec.transfer}));
  }
}

}  // namespace raykiln
