#pragma once

#include <vector>

#include "physics/scene/camera.h"
#include "raykiln/rect.h"

namespace raykiln {

/// How many samples each square cell of a part of the image is to have.
struct SampleMap {
  static constexpr uint32_t cell_side = 4;

  Rect area{};  ///< Its corner is a cell's.
  std::vector<uint32_t> counts;

  SampleMap() = default;
  SampleMap(Rect pixels, uint32_t count)
      : area(pixels),
        counts(size_t{columns()} * divide_rounding_up(area.height, cell_side), count) {}

  [[nodiscard]] uint32_t columns() const { return divide_rounding_up(area.width, cell_side); }

  [[nodiscard]] size_t cell_of(Pixel pixel) const {
    return size_t{(pixel.y - area.y) / cell_side} * columns() + (pixel.x - area.x) / cell_side;
  }

  [[nodiscard]] uint32_t at(Pixel pixel) const { return counts[cell_of(pixel)]; }
};

}  // namespace raykiln
