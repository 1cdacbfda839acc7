#pragma once

#include "physics/material/bsdf.h"
#include "physics/sampling/warp.h"

namespace raykiln {

/// A tinted mirror that aims at a uniform point in a ball of radius `fuzz` around the tip of the
/// mirror direction. Whatever would go into the surface is absorbed.
struct Metal {
  TexturedColor albedo;
  float fuzz;

  [[nodiscard]] RAYKILN_HD Rgb tint() const { return albedo.color; }

  RAYKILN_HD void for_each_input(auto visit) { visit(albedo); }

  [[nodiscard]] RAYKILN_HD BsdfSample sample(const Surface& surface, Vec3 incident,
                                             BsdfDraws draws) const {
    const Vec3 direction =
        reflect(incident, surface.normal) + fuzz * sample_ball(draws.direction, draws.choice);
    return {direction, albedo.color * (dot(direction, surface.normal) > 0 ? 1.0F : 0.0F)};
  }

  /// The pdf is the share of the ball's volume that lies along `scattered`: the integral of r²
  /// over its chord. It is zero for a mirror, and for fuzz too fine for a float to resolve.
  [[nodiscard]] RAYKILN_HD BsdfEval evaluate(const Surface& surface, Vec3 incident,
                                             Vec3 scattered) const {
    const Vec3 mirror = reflect(incident, surface.normal);
    const float cosine = dot(mirror, scattered);
    const Vec3 aside = mirror - cosine * scattered;
    const float half_chord2 = square(fuzz) - dot(aside, aside);
    const float share = safe_sqrt(half_chord2) * (3 * square(cosine) + half_chord2) /
                        (2 * pi * fuzz * square(fuzz));
    const bool reachable =
        min_component({half_chord2 - 1e-12F, cosine, dot(scattered, surface.normal)}) > 0;
    const float pdf = reachable ? share : 0;
    return {pdf * albedo.color, pdf};
  }

  [[nodiscard]] RAYKILN_HD PhongTerms phong_terms(const Surface& /*surface*/,
                                                  Vec3 /*incident*/) const {
    return {.mirrored = albedo.color};
  }
};

}  // namespace raykiln
