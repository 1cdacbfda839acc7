#pragma once

#include "raykiln/material/scatter.h"
#include "raykiln/sampling/warp.h"

namespace raykiln {

/// What a `Fog` is made of: it scatters evenly in all directions.
struct Isotropic {
  Paint albedo;

  [[nodiscard]] RAYKILN_HD Rgb tint() const { return albedo.color; }

  RAYKILN_HD void for_each_paint(auto visit) { visit(albedo); }

  [[nodiscard]] RAYKILN_HD Scatter sample(const Surface& /*surface*/, Vec3 /*incident*/,
                                          ScatterDraws draws) const {
    return {sample_sphere(draws.direction), albedo.color};
  }

  [[nodiscard]] RAYKILN_HD Response evaluate(const Surface& /*surface*/, Vec3 /*incident*/,
                                             Vec3 /*scattered*/) const {
    constexpr float density = 1 / (4 * pi);
    return {density * albedo.color, density};
  }
};

}  // namespace raykiln
