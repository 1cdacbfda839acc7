#pragma once

#include "raykiln/material/scatter.h"
#include "raykiln/sampling/warp.h"

namespace raykiln {

/// A tinted mirror that aims at a uniform point in a ball of radius `fuzz` around the tip of the
/// mirror direction. Whatever would go into the surface is absorbed.
struct Metal {
  Rgb albedo;
  float fuzz;

  [[nodiscard]] RAYKILN_HD Scatter sample(const Surface& surface, Vec3 incident,
                                          ScatterDraws draws) const {
    const Vec3 direction =
        reflect(incident, surface.normal) + fuzz * sample_ball(draws.direction, draws.choice);
    return {direction, albedo * (dot(direction, surface.normal) > 0 ? 1.0F : 0.0F)};
  }

  /// The share of the ball's volume that lies along `scattered`: the integral of r² over its chord.
  /// Zero for a perfect mirror.
  [[nodiscard]] RAYKILN_HD float density(const Surface& surface, Vec3 incident,
                                         Vec3 scattered) const {
    const Vec3 mirror = reflect(incident, surface.normal);
    const float cosine = dot(mirror, scattered);
    const Vec3 aside = mirror - cosine * scattered;
    const float half_chord2 = square(fuzz) - dot(aside, aside);
    if (half_chord2 <= 0 || cosine <= 0 || dot(scattered, surface.normal) <= 0) return 0;
    return std::sqrt(half_chord2) * (3 * square(cosine) + half_chord2) /
           (2 * pi * fuzz * square(fuzz));
  }
};

}  // namespace raykiln
