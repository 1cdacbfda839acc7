#pragma once

#include <cstdint>

namespace raykiln {

/// What a pixel holds after its red, green and blue, in this order.
struct Layers {
  bool alpha = false;   ///< The share of it that objects cover. The background is then not shown.
  bool albedo = false;  ///< Red, green and blue of the first surface's colour.
  bool normal = false;  ///< X, y and z of its normal, in the world.
  bool depth = false;   ///< Its distance from the camera, or 0 if there is none.

  [[nodiscard]] constexpr uint32_t channels() const {
    return 3 + (alpha ? 1 : 0) + (albedo ? 3 : 0) + (normal ? 3 : 0) + (depth ? 1 : 0);
  }

  bool operator==(const Layers&) const = default;
};

}  // namespace raykiln
