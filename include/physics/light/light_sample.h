#pragma once

#include "physics/geometry/ray.h"

namespace raykiln {

/// Light that reaches a point from one direction, unless something is in the way.
struct LightSample {
  Vec3 direction;  ///< Unit length, towards the light.
  float distance;
  Rgb weight;          ///< Radiance over pdf, or irradiance; zero if the sample failed.
  float pdf;           ///< Per unit solid angle; infinite for a light with no shape.
  uint32_t primitive;  ///< The light's own, which casts no shadow on this ray; or `Hit::none`.

  /// The same sample of a light that was one choice among several.
  [[nodiscard]] RAYKILN_HD LightSample chosen_with(float probability) const {
    return {direction, distance, weight * (probability > 0 ? 1 / probability : 0),
            pdf * probability, primitive};
  }
};

}  // namespace raykiln
