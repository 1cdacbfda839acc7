#pragma once

#include "physics/geometry/box.h"
#include "physics/geometry/ray_query.h"
#include "physics/geometry/surface.h"
#include "physics/math/elementary.h"

namespace raykiln {

/// A constant medium, as a shape that a ray hits at a random depth. The nearest of independent
/// exponential depths is exponential in the sum of the densities, so overlapping media add, and no
/// path has to know which it is in or notice a boundary.
template <class Boundary>
struct Medium {
  Boundary boundary;
  float mean_free_path;  ///< One over the density.
  uint32_t identity;     ///< Differs between a scene's media.
};

template <class Boundary>
Box bounds(const Medium<Boundary>& medium) {
  return bounds(medium.boundary);
}

/// How much of the medium the ray gets through.
template <class Boundary>
RAYKILN_HD float free_flight(const Medium<Boundary>& medium, const RayQuery& query) {
  const float u = query.sampler.branch(medium.identity).draw_1d(Purpose::flight, query.segment);
  return -medium.mean_free_path * natural_log(1 - u);
}

/// For a convex boundary.
template <class Boundary>
RAYKILN_HD float intersect(const Medium<Boundary>& medium, const RayQuery& query) {
  const Overlap inside = overlap(medium.boundary, query);
  const float distance = greater(inside.entry, 0) + free_flight(medium, query);
  return distance < inside.exit ? distance : infinity;
}

/// A point in a medium has no sides, so its normal is zero.
template <class Boundary>
RAYKILN_HD Surface surface_at(const Medium<Boundary>& /*medium*/, const Ray& ray, float distance) {
  // A little short, so that rounding does not carry it through a wall just ahead.
  const float blur = 8 * roundoff * (max_component(abs(ray.origin)) + distance);
  return {ray.at(greater(distance - blur, 0)), {}, {}, 0, 1};
}

template <class Boundary>
RAYKILN_HD TexturePoint texture_point(const Medium<Boundary>& /*medium*/, const Surface& surface,
                                      const Ray& /*ray*/) {
  return {surface.point, {}};
}

}  // namespace raykiln
