#pragma once

#include "physics/geometry/plane.h"

namespace raykiln {

/// A parallelogram: the part of a plane where both coordinates are in [0, 1].
struct alignas(16) Quad {
  /// Rays may miss an edge by this share of the quad, and bounce from this far inside it, so that
  /// none slips through the corner of a room.
  static constexpr float seam = 16 * roundoff;

  Plane plane;
  Vec3 u, v;  ///< The edges, from the plane's origin.
};

inline Box bounds(const Quad& quad) {
  const Vec3 center = quad.plane.origin + 0.5F * (quad.u + quad.v);
  const Vec3 reach = (0.5F + 2 * Quad::seam) * (abs(quad.u) + abs(quad.v));
  return {center - reach, center + reach};
}

/// Walls and floors seldom lie between a surface and its light.
RAYKILN_HD bool may_block(const Quad& quad, const Ray& ray, float max_distance) {
  const float distance = quad.plane.signed_distance(ray);
  return distance > 0 && distance <= max_distance;
}

RAYKILN_HD float intersect(const Quad& quad, const Ray& ray) {
  const float distance = quad.plane.signed_distance(ray);
  const Vec2 at = quad.plane.coordinates(ray.origin - quad.plane.origin + distance * ray.direction);
  const float from_center = greater(std::abs(at.x - 0.5F), std::abs(at.y - 0.5F));
  const float within = from_center <= 0.5F + Quad::seam ? distance : infinity;
  return distance > 0 ? within : infinity;
}

RAYKILN_HD Surface surface_at(const Quad& quad, const Ray& ray, float /*distance*/) {
  const Vec3 point = ray.at(quad.plane.signed_distance(ray));
  const Vec2 at = quad.plane.coordinates(point - quad.plane.origin);
  const auto inwards = [&](float coordinate, Vec3 gradient) {
    const float margin = lesser(Quad::seam + 2 * roundoff * dot(abs(gradient), abs(point)), 0.5F);
    return clamp(coordinate, margin, 1 - margin) - coordinate;
  };
  const Vec3 inside = point + inwards(at.x, quad.plane.u_gradient) * quad.u +
                      inwards(at.y, quad.plane.v_gradient) * quad.v;
  return surface_near(inside, quad.plane.origin, quad.plane.normal, ray.direction);
}

RAYKILN_HD TexturePoint texture_point(const Quad& quad, const Surface& surface,
                                      const Ray& /*ray*/) {
  return {point_on_flat(surface), quad.plane.coordinates(surface.point - quad.plane.origin), quad.u,
          quad.v};
}

}  // namespace raykiln
