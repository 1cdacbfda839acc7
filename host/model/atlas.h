#pragma once

#include <array>
#include <functional>

#include "host/image/raster.h"
#include "physics/texture/image.h"

namespace raykiln {

/// Gives each of a mesh's triangles a rectangle of texels of its own, called a chart, so that
/// images which lie on the mesh in different ways can be redrawn to share one set of coordinates.
class Atlas {
 public:
  using Corners = std::array<Vec2, 3>;

  struct Source {
    ImageTexture image;
    std::function<Corners(size_t triangle)> corners_of;
  };

  /// Each chart is fine enough for all of the sources, and keeps the directions of u and v that
  /// `leader` has.
  Atlas(size_t triangles, std::span<const Source> sources, const Source& leader);

  /// Whether the charts had to shrink, to fit in a reasonable memory.
  [[nodiscard]] bool loses_detail() const { return zoom_ < 1; }

  [[nodiscard]] Corners corners_of(size_t triangle) const;
  [[nodiscard]] Raster draw(const Source& source, const uint32_t* words) const;

 private:
  struct Chart {
    Corners shape;  ///< The triangle, within the unit square.
    Vec2 texels;    ///< That the finest source has along the square's sides.
    uint32_t x = 0, y = 0;
  };

  [[nodiscard]] Size inner_size(const Chart& chart) const;
  [[nodiscard]] Size outer_size(const Chart& chart) const;
  [[nodiscard]] uint64_t area() const;
  void pack();

  std::vector<Chart> charts_;
  double zoom_ = 1;
  Size size_{};
};

}  // namespace raykiln
