#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "physics/math/vector.h"

namespace raykiln::test {

/// A scene that looks straight down on the square of this side around the origin, at the pixels'
/// centres. `contents` holds its other top-level keys.
struct MapView {
  uint32_t pixels = 8;
  double side = 2;
  uint32_t spp = 1;
  uint32_t max_depth = 50;
  double background = 0;

  [[nodiscard]] std::string of(std::string_view contents) const {
    return fmt::format(
        R"({{"image": {{"width": {0}, "height": {0}, "spp": {1}, "max_depth": {2}, "sample_at": [0.5, 0.5]}},
        "camera": {{"from": [0, 50, 0], "at": [0, 0, 0], "projection": "orthographic", "view_height": {3}}},
        "background": {{"type": "constant", "color": {4}}}, {5}}})",
        pixels, spp, max_depth, side, background, contents);
  }

  /// The point at height 0 that a pixel shows.
  [[nodiscard]] Vec3d under(uint32_t x, uint32_t y) const {
    return {((x + 0.5) / pixels - 0.5) * side, 0, ((y + 0.5) / pixels - 0.5) * side};
  }
};

/// The plane y = 0, as an entry of `objects`.
inline std::string floor_of(std::string_view material) {
  return fmt::format(
      R"({{"type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0], "material": {}}})", material);
}

inline std::string glowing(std::string_view texture) {
  return fmt::format(R"({{"type": "emissive", "radiance": {}}})", texture);
}

}  // namespace raykiln::test
