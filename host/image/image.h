#pragma once

#include <cstdint>
#include <vector>

#include "physics/math/vector.h"

namespace raykiln {

struct Size {
  uint32_t width, height;

  [[nodiscard]] uint64_t area() const { return uint64_t{width} * height; }
  bool operator==(const Size&) const = default;
};

/// Linear pixels by rows, from the top left.
struct Image {
  Size size;
  std::vector<Rgb> pixels;

  [[nodiscard]] Rgb at(uint32_t x, uint32_t y) const { return pixels[size_t{y} * size.width + x]; }
};

}  // namespace raykiln
