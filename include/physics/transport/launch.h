#pragma once

#include <algorithm>

#include "physics/scene/camera.h"
#include "physics/transport/sums.h"

namespace raykiln {

/// Consecutive pixels, by rows, in a window of the image. Unlike a tile, it can be cut to any size.
struct PixelSpan {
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
};

/// What a launch sums.
enum class Pass : uint8_t {
  light,
  layers,  ///< What the camera's ray hits.
  guides,  ///< The same, beyond any mirrors and glass.
};

/// The passes other than the light's sum an albedo, a normal and an outline.
inline constexpr uint32_t surface_planes = 3;

/// Sample indices from `begin` to just before `end`.
struct SampleRange {
  uint32_t begin, end;

  [[nodiscard]] RAYKILN_HD uint32_t size() const { return end - begin; }
  bool operator==(const SampleRange&) const = default;
};

/// The same samples of all or some of a span's pixels. Tracing it fills one `GroupSum` for each
/// pixel, group and plane; there are few enough of those for 32-bit indices.
struct Launch {
  PixelSpan span;
  SampleRange samples;  ///< If they begin within a group, they stay within it.
  Pass pass = Pass::light;
  uint32_t turns = span.pixels;      ///< How many pixels it traces.
  const uint32_t* chosen = nullptr;  ///< Their indices in the span, unless they are all of it.
  uint32_t unread_planes = 0;        ///< A set of those whose sums a back end need not fill in.

  [[nodiscard]] RAYKILN_HD uint32_t index_of(uint32_t turn) const {
    return chosen != nullptr ? chosen[turn] : span.index_of(turn);
  }
  [[nodiscard]] RAYKILN_HD Pixel pixel_at(uint32_t turn) const {
    return span.pixel(index_of(turn));
  }

  [[nodiscard]] RAYKILN_HD bool continues_a_group() const {
    return samples.begin % samples_per_group != 0;
  }
  [[nodiscard]] RAYKILN_HD uint32_t groups() const {
    return divide_rounding_up(samples.size(), samples_per_group);
  }
  [[nodiscard]] RAYKILN_HD uint32_t planes() const {
    return pass == Pass::light ? 1 : surface_planes;
  }

  [[nodiscard]] bool needs(uint32_t plane) const { return (unread_planes >> plane & 1) == 0; }

  /// In each plane.
  [[nodiscard]] RAYKILN_HD uint32_t slots() const { return turns * groups(); }

  /// Where a group's sum goes. Neighbouring turns are adjacent, so folding reads in whole lines.
  [[nodiscard]] RAYKILN_HD uint32_t slot(uint32_t turn, uint32_t group, uint32_t plane = 0) const {
    return plane * slots() + group * turns + turn;
  }
};

}  // namespace raykiln
