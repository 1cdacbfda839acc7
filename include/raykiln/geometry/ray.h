#pragma once

#include "raykiln/math/vector.h"

namespace raykiln {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Unit length.

  [[nodiscard]] RAYKILN_HD Vec3 at(float distance) const { return origin + distance * direction; }
};

/// The nearest primitive found so far along a ray.
struct Hit {
  static constexpr uint32_t none = ~0U;

  float distance = infinity;
  uint32_t primitive = none;

  [[nodiscard]] RAYKILN_HD bool found() const { return primitive != none; }

  RAYKILN_HD void consider(float candidate_distance, uint32_t candidate) {
    const bool nearer = candidate_distance < distance;
    primitive = nearer ? candidate : primitive;
    distance = nearer ? candidate_distance : distance;
  }
};

}  // namespace raykiln
