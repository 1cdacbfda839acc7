#pragma once

#include "physics/material/bsdf.h"
#include "physics/sampling/warp.h"

namespace raykiln {

/// What a `Medium` is made of: it scatters evenly in all directions.
struct Isotropic {
  TexturedColor albedo;

  [[nodiscard]] RAYKILN_HD Rgb tint() const { return albedo.color; }

  RAYKILN_HD void for_each_input(auto visit) { visit(albedo); }

  [[nodiscard]] RAYKILN_HD BsdfSample sample(const Surface& /*surface*/, Vec3 /*incident*/,
                                             BsdfDraws draws) const {
    return {sample_sphere(draws.direction), albedo.color};
  }

  [[nodiscard]] RAYKILN_HD BsdfEval evaluate(const Surface& /*surface*/, Vec3 /*incident*/,
                                             Vec3 /*scattered*/) const {
    constexpr float pdf = 1 / (4 * pi);
    return {pdf * albedo.color, pdf};
  }
};

}  // namespace raykiln
