#pragma once

#include "physics/geometry/placement.h"
#include "physics/geometry/ray_query.h"
#include "physics/geometry/sphere.h"

namespace raykiln {

/// The unit sphere under any affine transform, moving in a straight line: every sphere that the
/// smaller and faster `Sphere` cannot hold.
struct Ellipsoid {
  Placement start;  ///< At time 0.
  Vec3 velocity;
  float unit_radius;      ///< 1, or -1 for inside out.
  float bounding_radius;  ///< The longest semi-axis, or a little more.

  [[nodiscard]] RAYKILN_HD Placement at(float time) const {
    return {start.origin + time * velocity, start.to_world, start.to_local};
  }
  [[nodiscard]] RAYKILN_HD Sphere unit_sphere() const { return {{}, unit_radius}; }
};

inline Box bounds(const Ellipsoid& ellipsoid) {
  const Mat3& rows = ellipsoid.start.to_world;
  const Vec3 reach{length(rows.x), length(rows.y), length(rows.z)};
  const Vec3 end = ellipsoid.at(1).origin;
  return {lesser(ellipsoid.start.origin, end) - reach,
          greater(ellipsoid.start.origin, end) + reach};
}

/// The stretch of the ray's whole line that is inside, of no length if there is none.
RAYKILN_HD Overlap overlap(const Ellipsoid& ellipsoid, const RayQuery& query) {
  const LocalRay local = ellipsoid.at(query.time()).localize(query);
  const Chord chord = Chord::through(ellipsoid.unit_sphere(), local.ray);
  const float half_length = safe_sqrt(chord.half_length2);
  return {(chord.midway - half_length) * local.to_world_distance,
          (chord.midway + half_length) * local.to_world_distance};
}

RAYKILN_HD float intersect(const Ellipsoid& ellipsoid, const RayQuery& query) {
  const LocalRay local = ellipsoid.at(query.time()).localize(query);
  return intersect(ellipsoid.unit_sphere(), local.ray) * local.to_world_distance;
}

RAYKILN_HD Surface surface_at(const Ellipsoid& ellipsoid, const RayQuery& query, float distance) {
  Placement placement = ellipsoid.at(query.time());
  return placement.place(
      surface_at(ellipsoid.unit_sphere(), placement.localize(query).ray, distance));
}

RAYKILN_HD TexturePoint texture_point(const Ellipsoid& ellipsoid, const Surface& surface,
                                      const RayQuery& query) {
  const Placement placement = ellipsoid.at(query.time());
  const Vec3 offset = surface.point - placement.origin;
  return placement.place(on_globe(placement.to_local * offset), point_on_convex(surface, offset));
}

}  // namespace raykiln
