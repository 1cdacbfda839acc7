#pragma once

#include "raykiln/material/scatter.h"
#include "raykiln/math/frame.h"
#include "raykiln/sampling/warp.h"

namespace raykiln {

/// A matte surface: the BSDF is albedo / π.
struct Lambertian {
  Rgb albedo;

  [[nodiscard]] RAYKILN_HD Scatter sample(const Surface& surface, Vec3 /*incident*/,
                                          ScatterDraws draws) const {
    const Vec3 local = sample_cosine_hemisphere(draws.direction);
    return {Frame::around(surface.normal).to_world(local), albedo};
  }

  RAYKILN_HD static float density(const Surface& surface, Vec3 /*incident*/, Vec3 scattered) {
    return cosine_hemisphere_density(dot(surface.normal, scattered));
  }
};

}  // namespace raykiln
