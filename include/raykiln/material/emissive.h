#pragma once

#include "raykiln/material/scatter.h"

namespace raykiln {

/// Gives off light evenly in all directions, and scatters none.
struct Emissive {
  Rgb radiance;
  float back_share;  ///< 1 if the back emits too, else 0.

  [[nodiscard]] RAYKILN_HD Rgb emitted(const Surface& surface) const {
    return radiance * (surface.front ? 1 : back_share);
  }
};

}  // namespace raykiln
