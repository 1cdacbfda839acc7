#pragma once

#include "physics/material/bsdf.h"

namespace raykiln {

/// Gives off light evenly in all directions, and scatters none.
struct Emissive {
  TexturedColor radiance;
  float back_share;  ///< 1 if the back emits too, else 0.

  RAYKILN_HD void for_each_input(auto visit) { visit(radiance); }

  [[nodiscard]] RAYKILN_HD Emissive emitter() const { return *this; }

  [[nodiscard]] RAYKILN_HD Rgb emitted(const Surface& surface) const {
    return radiance.color * (surface.is_front() ? 1 : back_share);
  }
};

}  // namespace raykiln
