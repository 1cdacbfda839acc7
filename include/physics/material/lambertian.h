#pragma once

#include "physics/material/bsdf.h"
#include "physics/math/frame.h"
#include "physics/sampling/warp.h"

namespace raykiln {

/// A matte surface: the BSDF is albedo / π.
struct Lambertian {
  TexturedColor albedo;

  [[nodiscard]] RAYKILN_HD Rgb tint() const { return albedo.color; }

  RAYKILN_HD void for_each_input(auto visit) { visit(albedo); }

  [[nodiscard]] RAYKILN_HD BsdfSample sample(const Surface& surface, Vec3 /*incident*/,
                                             BsdfDraws draws) const {
    const Vec3 local = sample_cosine_hemisphere(draws.direction);
    return {Frame::around(surface.normal).to_world(local), albedo.color};
  }

  [[nodiscard]] RAYKILN_HD BsdfEval evaluate(const Surface& surface, Vec3 /*incident*/,
                                             Vec3 scattered) const {
    const float pdf = cosine_hemisphere_pdf(dot(surface.normal, scattered));
    return {pdf * albedo.color, pdf};
  }

  [[nodiscard]] RAYKILN_HD PhongTerms phong_terms(const Surface& /*surface*/,
                                                  Vec3 /*incident*/) const {
    return {.diffuse = albedo.color};
  }
};

}  // namespace raykiln
