#pragma once

#include "physics/math/vector.h"

namespace raykiln {

/// A sky that blends by height. With equal ends it is exactly constant.
struct Background {
  Rgb bottom{1, 1, 1};
  Rgb top{0.5F, 0.7F, 1};

  [[nodiscard]] RAYKILN_HD Rgb radiance(Vec3 direction) const {
    // Rounding can carry a unit direction just past the poles, and the blend below zero.
    return lerp(bottom, top, clamp(0.5F * direction.y + 0.5F, 0, 1));
  }
};

}  // namespace raykiln
