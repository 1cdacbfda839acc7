#pragma once

#include "raykiln/geometry/ray.h"

namespace raykiln {

/// Where a ray met a shape.
struct Surface {
  Vec3 point;
  Vec3 normal;      ///< Unit length, on the side that the ray came from.
  float clearance;  ///< How far along the normal rounding can blur the surface.
  bool front;       ///< Whether the ray came from the shape's outside.

  /// A ray that starts just clear of the surface, on the side that `direction` points to.
  [[nodiscard]] RAYKILN_HD Ray leave(Vec3 direction) const {
    return {point + std::copysign(clearance, dot(direction, normal)) * normal, direction};
  }
};

}  // namespace raykiln
