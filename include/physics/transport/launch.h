#pragma once

#include <algorithm>

#include "physics/scene/camera.h"
#include "physics/transport/sums.h"

namespace raykiln {

/// A run of pixels, by rows, in a window of the image. Unlike a rectangle, it can be cut to any
/// size.
struct Tile {
  uint32_t left, width;  ///< Of the window.
  uint32_t top;          ///< The first pixel's row in the image.
  uint32_t skipped;      ///< The window's pixels before it in that row.
  uint32_t pixels;
  uint32_t row_step = 1;  ///< More to sample the image sparsely.

  [[nodiscard]] RAYKILN_HD Pixel pixel(uint32_t index) const {
    return {left + (skipped + index) % width, top + (skipped + index) / width * row_step};
  }

  /// The index of the pixel whose turn this is. Turns run down the columns of low strips, so that
  /// the pixels traced together are close together and need the same part of the scene.
  [[nodiscard]] RAYKILN_HD uint32_t index_of(uint32_t turn) const {
    constexpr uint32_t strip_rows = 8;
    const uint32_t strip_top = turn / width / strip_rows * strip_rows;
    const uint32_t rows = std::min(pixels / width - strip_top, uint32_t{strip_rows});
    const uint32_t in_strip = turn - strip_top * width;
    return in_strip < rows * width ? (strip_top + in_strip % rows) * width + in_strip / rows : turn;
  }

  [[nodiscard]] RAYKILN_HD Pixel pixel_at(uint32_t turn) const { return pixel(index_of(turn)); }
};

/// The three numbers that a launch sums for each sample.
enum class Pass : uint8_t {
  light,
  albedo,
  normal,
  outline,  ///< 1 and the distance if the camera's ray hits anything, then 0.
};

/// Sample indices from `begin`, which is the first of a group, to just before `end`.
struct SampleRange {
  uint32_t begin, end;

  [[nodiscard]] RAYKILN_HD uint32_t size() const { return end - begin; }
};

/// Some samples of each pixel of a tile. Tracing it fills one `GroupSum` per pixel and group; there
/// are few enough of those for 32-bit indices.
struct Launch {
  Tile tile;
  SampleRange samples;
  Pass pass = Pass::light;

  [[nodiscard]] RAYKILN_HD uint32_t groups() const {
    return divide_rounding_up(samples.size(), samples_per_group);
  }
  [[nodiscard]] RAYKILN_HD uint32_t slots() const { return tile.pixels * groups(); }

  /// Where a group's sum goes. Neighbouring turns are adjacent, so folding reads in whole lines.
  [[nodiscard]] RAYKILN_HD uint32_t slot(uint32_t turn, uint32_t group) const {
    return group * tile.pixels + turn;
  }
};

/// Adds one pixel's groups of a traced launch to its running sum.
struct FoldPixel {
  Launch launch;
  const GroupSum* groups;
  PixelSum* pixels;

  RAYKILN_HD void operator()(uint32_t turn) const {
    const uint32_t pixel_index = launch.tile.index_of(turn);
    PixelSum sum = launch.samples.begin > 0 ? pixels[pixel_index] : PixelSum{};
    for (uint32_t group = 0; group < launch.groups(); ++group) {
      sum.add(groups[launch.slot(turn, group)]);
    }
    pixels[pixel_index] = sum;
  }
};

}  // namespace raykiln
