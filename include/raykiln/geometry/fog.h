#pragma once

#include "raykiln/geometry/box.h"
#include "raykiln/geometry/probe.h"
#include "raykiln/geometry/surface.h"
#include "raykiln/math/elementary.h"

namespace raykiln {

/// A constant medium, as a shape that a ray hits at a random depth. The nearest of independent
/// exponential depths is exponential in the sum of the densities, so overlapping media add, and no
/// path has to know which it is in or notice a boundary.
template <class Boundary>
struct Fog {
  Boundary boundary;
  float mean_free_path;  ///< One over the density.
  uint32_t identity;     ///< Differs between a scene's media.
};

template <class Boundary>
Box bounds(const Fog<Boundary>& fog) {
  return bounds(fog.boundary);
}

/// Where the ray would collide if the medium, once entered, went on for ever.
template <class Boundary>
RAYKILN_HD float collision_distance(const Fog<Boundary>& fog, const Probe& probe) {
  const float u = probe.sampler.branch(fog.identity).draw_1d(Purpose::flight, probe.segment);
  return greater(overlap(fog.boundary, probe).entry, 0) - fog.mean_free_path * natural_log(1 - u);
}

template <class Boundary>
RAYKILN_HD float intersect(const Fog<Boundary>& fog, const Probe& probe) {
  const float distance = collision_distance(fog, probe);
  return distance < overlap(fog.boundary, probe).exit ? distance : infinity;
}

/// A point in a medium has no sides, so its normal is zero.
template <class Boundary>
RAYKILN_HD Surface surface_at(const Fog<Boundary>& fog, const Probe& probe) {
  return {probe.at(collision_distance(fog, probe)), {}, 0, 1};
}

template <class Boundary>
RAYKILN_HD TexturePoint texture_point(const Fog<Boundary>& /*fog*/, const Surface& surface,
                                      const Ray& /*ray*/) {
  return {surface.point, {}};
}

}  // namespace raykiln
