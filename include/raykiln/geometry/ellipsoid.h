#pragma once

#include "raykiln/geometry/probe.h"
#include "raykiln/geometry/sphere.h"
#include "raykiln/math/matrix.h"

namespace raykiln {

/// The unit sphere under any affine transform, moving in a straight line: every sphere that the
/// smaller and faster `Sphere` cannot hold.
struct Ellipsoid {
  Vec3 center;  ///< At time 0.
  Vec3 velocity;
  Mat3 from_unit, to_unit;
  float unit_radius;      ///< 1, or -1 for inside out.
  float bounding_radius;  ///< The longest semi-axis, or a little more.

  [[nodiscard]] RAYKILN_HD Vec3 center_at(float time) const { return center + time * velocity; }
  [[nodiscard]] RAYKILN_HD Sphere unit_sphere() const { return {{}, unit_radius}; }
};

/// A ray in the unit sphere's space.
struct UnitSpaceRay {
  Ray ray;
  float to_world_distance;

  RAYKILN_HD static UnitSpaceRay of(const Ellipsoid& ellipsoid, const Probe& probe) {
    const Vec3 direction = ellipsoid.to_unit * probe.direction;
    const float scale = 1 / length(direction);
    return {
        {ellipsoid.to_unit * (probe.origin - ellipsoid.center_at(probe.time())), scale * direction},
        scale};
  }
};

inline Box bounds(const Ellipsoid& ellipsoid) {
  const Mat3& rows = ellipsoid.from_unit;
  const Vec3 reach{length(rows.x), length(rows.y), length(rows.z)};
  const Vec3 end = ellipsoid.center_at(1);
  return {lesser(ellipsoid.center, end) - reach, greater(ellipsoid.center, end) + reach};
}

/// The stretch of the ray's whole line that is inside, of no length if there is none.
RAYKILN_HD inline Overlap overlap(const Ellipsoid& ellipsoid, const Probe& probe) {
  const UnitSpaceRay local = UnitSpaceRay::of(ellipsoid, probe);
  const Chord chord = Chord::through(ellipsoid.unit_sphere(), local.ray);
  const float half_length = safe_sqrt(chord.half_length2);
  return {(chord.midway - half_length) * local.to_world_distance,
          (chord.midway + half_length) * local.to_world_distance};
}

RAYKILN_HD inline float intersect(const Ellipsoid& ellipsoid, const Probe& probe) {
  const UnitSpaceRay local = UnitSpaceRay::of(ellipsoid, probe);
  return intersect(ellipsoid.unit_sphere(), local.ray) * local.to_world_distance;
}

RAYKILN_HD inline Surface surface_at(const Ellipsoid& ellipsoid, const Probe& probe) {
  const Surface local = surface_at(ellipsoid.unit_sphere(), UnitSpaceRay::of(ellipsoid, probe).ray);
  const Vec3 center = ellipsoid.center_at(probe.time());
  const Vec3 point = center + ellipsoid.from_unit * local.point;
  const Vec3 gradient = ellipsoid.to_unit.transposed() * local.normal;
  const float stretch = 1 / length(gradient);
  const Vec3 normal = stretch * gradient;
  // The two matrices undo each other only to within rounding.
  const Vec3 round_trip = abs(ellipsoid.to_unit) * (abs(ellipsoid.from_unit) * abs(local.point));
  const float local_blur = local.clearance + 8 * roundoff * dot(abs(local.point), round_trip);
  const float world_blur = roundoff * dot(abs(normal), 3 * abs(point) + 2 * abs(center));
  return {point, normal, stretch * local_blur + world_blur, local.side};
}

RAYKILN_HD inline TexturePoint texture_point(const Ellipsoid& ellipsoid, const Surface& surface,
                                             const Probe& probe) {
  const Vec3 offset = surface.point - ellipsoid.center_at(probe.time());
  return TexturePoint::on_convex(surface, offset, longitude_latitude(ellipsoid.to_unit * offset));
}

}  // namespace raykiln
