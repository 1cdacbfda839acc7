#pragma once

#include "raykiln/material/scatter.h"
#include "raykiln/math/frame.h"
#include "raykiln/sampling/warp.h"

namespace raykiln {

/// A matte surface: the BSDF is albedo / π.
struct Lambertian {
  Paint albedo;

  [[nodiscard]] RAYKILN_HD Rgb tint() const { return albedo.color; }

  RAYKILN_HD void for_each_paint(auto visit) { visit(albedo); }

  [[nodiscard]] RAYKILN_HD Scatter sample(const Surface& surface, Vec3 /*incident*/,
                                          ScatterDraws draws) const {
    const Vec3 local = sample_cosine_hemisphere(draws.direction);
    return {Frame::around(surface.normal).to_world(local), albedo.color};
  }

  [[nodiscard]] RAYKILN_HD Response evaluate(const Surface& surface, Vec3 /*incident*/,
                                             Vec3 scattered) const {
    const float density = cosine_hemisphere_density(dot(surface.normal, scattered));
    return {density * albedo.color, density};
  }

  [[nodiscard]] RAYKILN_HD Finish finish(const Surface& /*surface*/, Vec3 /*incident*/) const {
    return {.diffuse = albedo.color};
  }
};

}  // namespace raykiln
