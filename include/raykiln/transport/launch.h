#pragma once

#include "raykiln/scene/camera.h"
#include "raykiln/transport/sums.h"

namespace raykiln {

/// A rectangle of pixels, from the image's top left.
struct Rect {
  uint32_t x, y, width, height;

  [[nodiscard]] RAYKILN_HD uint64_t area() const { return uint64_t{width} * height; }
};

/// Sample indices from `begin`, which is the first of a group, to just before `end`.
struct SampleRange {
  uint32_t begin, end;

  [[nodiscard]] RAYKILN_HD uint32_t size() const { return end - begin; }
};

/// Some samples of each pixel of a tile. Tracing it fills one `GroupSum` per pixel and group; there
/// are few enough of those for 32-bit indices.
struct Launch {
  Rect tile;
  SampleRange samples;

  [[nodiscard]] RAYKILN_HD uint32_t pixels() const { return tile.width * tile.height; }
  [[nodiscard]] RAYKILN_HD uint32_t groups() const {
    return divide_rounding_up(samples.size(), samples_per_group);
  }
  [[nodiscard]] RAYKILN_HD uint32_t slots() const { return pixels() * groups(); }

  [[nodiscard]] RAYKILN_HD Pixel pixel(uint32_t index) const {
    return {tile.x + index % tile.width, tile.y + index / tile.width};
  }

  /// Where a group's sum goes. Neighbouring pixels are adjacent, so folding reads in whole lines.
  [[nodiscard]] RAYKILN_HD uint32_t slot(uint32_t pixel_index, uint32_t group) const {
    return group * pixels() + pixel_index;
  }
};

/// Adds one pixel's groups of a traced launch to its running sum.
struct FoldPixel {
  Launch launch;
  const GroupSum* groups;
  PixelSum* pixels;

  RAYKILN_HD void operator()(uint32_t pixel_index) const {
    PixelSum sum = pixels[pixel_index];
    for (uint32_t group = 0; group < launch.groups(); ++group) {
      sum.add(groups[launch.slot(pixel_index, group)]);
    }
    pixels[pixel_index] = sum;
  }
};

}  // namespace raykiln
