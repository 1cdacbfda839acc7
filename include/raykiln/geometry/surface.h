#pragma once

#include "raykiln/geometry/ray.h"

namespace raykiln {

/// Where a ray met a shape.
struct Surface {
  Vec3 point;
  Vec3 normal;      ///< Unit length, on the side that the ray came from.
  float clearance;  ///< How far along the normal rounding can blur the surface.
  float side;       ///< 1 if the ray came from the shape's outside, else -1.

  [[nodiscard]] RAYKILN_HD bool is_front() const { return side > 0; }

  /// A ray that starts just clear of the surface, on the side that `direction` points to.
  [[nodiscard]] RAYKILN_HD Ray leave(Vec3 direction) const {
    return {point + std::copysign(clearance, dot(direction, normal)) * normal, direction};
  }
};

/// Where a hit looks up its textures.
///
/// A surface on a wall between a solid texture's cells would be speckled by rounding. So the point
/// is moved past its error, into the cell that exact arithmetic gives.
struct TexturePoint {
  Vec3 point;
  Vec2 uv;

  /// A wall belongs to the cell above it.
  RAYKILN_HD static TexturePoint on_flat(const Surface& surface, Vec2 uv) {
    const Vec3 blur = surface.clearance * abs(surface.normal) + 4 * roundoff * abs(surface.point);
    return {surface.point + blur, uv};
  }

  /// A convex surface only touches a wall, and lies on its own side of it.
  RAYKILN_HD static TexturePoint on_convex(const Surface& surface, Vec3 from_center, Vec2 uv) {
    const float outwards = std::copysign(surface.clearance, dot(from_center, surface.normal));
    return {surface.point - outwards * surface.normal, uv};
  }
};

}  // namespace raykiln
