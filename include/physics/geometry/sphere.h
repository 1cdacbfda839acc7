#pragma once

#include "physics/geometry/box.h"
#include "physics/geometry/surface.h"
#include "physics/math/elementary.h"

namespace raykiln {

struct alignas(16) Sphere {
  Vec3 center;
  float radius;  ///< Negative turns the sphere inside out.
};

inline Box bounds(const Sphere& sphere) {
  const Vec3 reach = Vec3::all(std::abs(sphere.radius));
  return {sphere.center - reach, sphere.center + reach};
}

/// How a ray's line passes a sphere, in terms that do not cancel for small, distant or huge spheres
/// (Haines et al. 2019, Ray Tracing Gems, chapter 7).
struct Chord {
  float midway;        ///< Distance along the ray to the point nearest the centre.
  Vec3 midpoint;       ///< That point, from the centre.
  float half_length2;  ///< Squared; negative where the line misses.
  float power;         ///< The product of both distances; negative where the ray starts inside.

  RAYKILN_HD static Chord through(const Sphere& sphere, const Ray& ray) {
    const Vec3 start = ray.origin - sphere.center;
    const float midway = -dot(start, ray.direction);
    const Vec3 midpoint = start + midway * ray.direction;
    const float radius2 = square(sphere.radius);
    return {midway, midpoint, radius2 - dot(midpoint, midpoint), dot(start, start) - radius2};
  }
};

/// The distance to the first crossing ahead, or infinity.
RAYKILN_HD float intersect(const Sphere& sphere, const Ray& ray) {
  const Chord chord = Chord::through(sphere, ray);
  // A ray from inside must hit, whatever rounding did to its chord.
  if (greater(chord.half_length2, -chord.power) < 0) return infinity;
  const float longer =
      chord.midway + std::copysign(std::sqrt(std::abs(chord.half_length2)), chord.midway);
  const float shorter = chord.power / longer;
  const float distance = shorter > 0 ? shorter : longer;
  return distance > 0 ? distance : infinity;
}

/// The surface at that crossing, for a ray that has one. It is found from the centre, so its error
/// does not grow with the distance travelled.
RAYKILN_HD Surface surface_at(const Sphere& sphere, const Ray& ray, float /*distance*/) {
  const Chord chord = Chord::through(sphere, ray);
  const bool inside = chord.power <= 0;
  const float side = inside ? -1 : 1;
  const float radius = std::abs(sphere.radius);
  const Vec3 outward =
      normalize(chord.midpoint - side * safe_sqrt(chord.half_length2) * ray.direction);
  const Vec3 point = sphere.center + radius * outward;
  // The point is rounded here and when it is moved clear. The normal's length and the next ray's
  // `power` err in proportion to the radius.
  const float clearance = roundoff * (3 * dot(abs(outward), abs(point)) + 12 * radius);
  return {point, side * outward, side * outward, clearance,
          std::copysign(1.0F, side * sphere.radius)};
}

/// u runs round y from -x through +z, and v from the bottom to the top.
RAYKILN_HD TexturePoint on_globe(Vec3 direction) {
  const float from_axis = std::sqrt(square(direction.x) + square(direction.z));
  const Vec3 east = rescaled({direction.z, 0, -direction.x});
  return {direction,
          {0.5F + angle_of(-direction.z, direction.x) / (2 * pi),
           angle_of(from_axis, -direction.y) / pi},
          east,
          cross(direction, east)};
}

RAYKILN_HD TexturePoint texture_point(const Sphere& sphere, const Surface& surface,
                                      const Ray& /*ray*/) {
  TexturePoint at = on_globe(surface.point - sphere.center);
  at.point = point_on_convex(surface, at.point);
  return at;
}

}  // namespace raykiln
