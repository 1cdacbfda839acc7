#pragma once

#include "physics/geometry/box.h"
#include "physics/geometry/surface.h"

namespace raykiln {

struct Plane {
  Vec3 origin;
  Vec3 normal;                  ///< Unit length.
  Vec3 u_gradient, v_gradient;  ///< Of the texture coordinates, which are zero at the origin.

  [[nodiscard]] RAYKILN_HD Vec2 coordinates(Vec3 offset) const {
    return {dot(offset, u_gradient), dot(offset, v_gradient)};
  }

  /// Negative if the plane is behind, and not finite if it is parallel.
  [[nodiscard]] RAYKILN_HD float signed_distance(const Ray& ray) const {
    return dot(origin - ray.origin, normal) / dot(ray.direction, normal);
  }
};

/// Empty, which tells the BVH's builder that every ray must test it.
inline Box bounds(const Plane& /*plane*/) { return {}; }

RAYKILN_HD float intersect(const Plane& plane, const Ray& ray) {
  constexpr float horizon = 4e18F;  // Any farther, and the next ray's squares would overflow.
  const float distance = plane.signed_distance(ray);
  return lesser(distance, horizon - distance) > 0 ? distance : infinity;
}

/// The surface at a point that only rounding keeps off the plane.
RAYKILN_HD Surface surface_near(Vec3 point, Vec3 origin, Vec3 normal, Vec3 incident) {
  // Twice, as the first step inherits the error of a long ray.
  const Vec3 nearer = point - dot(point - origin, normal) * normal;
  const Vec3 on_plane = nearer - dot(nearer - origin, normal) * normal;
  const float clearance =
      roundoff * dot(abs(normal), 3 * abs(on_plane) + 10 * abs(on_plane - origin));
  const float side = dot(incident, normal) < 0 ? 1 : -1;
  return {on_plane, side * normal, side * normal, clearance, side};
}

RAYKILN_HD Surface surface_at(const Plane& plane, const Ray& ray, float distance) {
  return surface_near(ray.at(distance), plane.origin, plane.normal, ray.direction);
}

/// The unit square of coordinates repeats.
RAYKILN_HD TexturePoint texture_point(const Plane& plane, const Surface& surface,
                                      const Ray& /*ray*/) {
  const Vec2 uv = plane.coordinates(surface.point - plane.origin);
  return {point_on_flat(surface),
          {uv.x - std::floor(uv.x), uv.y - std::floor(uv.y)},
          plane.u_gradient,
          plane.v_gradient};
}

}  // namespace raykiln
