#pragma once

#include <cstdint>

namespace raykiln {

/// A rectangle of pixels, from the image's top left.
struct Rect {
  uint32_t x, y, width, height;

  [[nodiscard]] uint64_t area() const { return uint64_t{width} * height; }
};

}  // namespace raykiln
