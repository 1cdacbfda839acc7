#pragma once

#include "raykiln/geometry/plane.h"

namespace raykiln {

/// A parallelogram: the part of a plane where both coordinates are in [0, 1].
struct alignas(16) Quad {
  /// Rays may miss an edge by this share of the quad, and bounce from this far inside it, so that
  /// none slips through the corner of a room.
  static constexpr float seam = 16 * roundoff;

  Plane plane;
  Vec3 u, v;  ///< The edges, from the plane's origin.

  // A lamp laid flush with a wall shows because it seems a little nearer: by an amount for the
  // rounding of its place, and a factor for that of the ray.
  float lift = 0;
  float precedence = 1;
};

inline Box bounds(const Quad& quad) {
  const Vec3 center = quad.plane.origin + 0.5F * (quad.u + quad.v);
  const Vec3 reach =
      (0.5F + 2 * Quad::seam) * (abs(quad.u) + abs(quad.v)) + quad.lift * abs(quad.plane.normal);
  return {center - reach, center + reach};
}

/// Where a ray's line meets a quad's plane, and where it seems to.
struct PlaneCrossing {
  float distance, seeming;
};

RAYKILN_HD PlaneCrossing cross_plane(const Quad& quad, const Ray& ray) {
  const float height = dot(quad.plane.origin - ray.origin, quad.plane.normal);
  const float per_height = 1 / dot(ray.direction, quad.plane.normal);
  const float distance = height * per_height;
  return {distance, (distance - quad.lift * std::abs(per_height)) * quad.precedence};
}

/// Walls and floors seldom lie between a surface and its light.
RAYKILN_HD bool may_block(const Quad& quad, const Ray& ray, float max_distance) {
  const float seeming = cross_plane(quad, ray).seeming;
  return seeming > 0 && seeming <= max_distance;
}

RAYKILN_HD float intersect(const Quad& quad, const Ray& ray) {
  const auto [distance, seeming] = cross_plane(quad, ray);
  const Vec2 at = quad.plane.coordinates(ray.origin - quad.plane.origin + distance * ray.direction);
  const float from_center = greater(std::abs(at.x - 0.5F), std::abs(at.y - 0.5F));
  const float within = from_center <= 0.5F + Quad::seam ? seeming : infinity;
  return seeming > 0 ? within : infinity;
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
