#pragma once

#include "physics/sampling/warp.h"

namespace raykiln {

/// The GGX distribution of microfacet normals about +z, with Smith's height-correlated masking.
/// Directions point away from the surface.
struct Ggx {
  float alpha;

  /// The share of the visible facets that is also seen from a second direction.
  [[nodiscard]] RAYKILN_HD float unshadowed(Vec3 view, Vec3 other) const {
    const float first = std::abs(other.z) * stretched_length(view);
    return (std::abs(other.z) * view.z + first) / (first + view.z * stretched_length(other));
  }

  /// A normal that `view` sees, by Dupuy and Benyoub's spherical caps (2023).
  [[nodiscard]] RAYKILN_HD Vec3 sample_visible(Vec3 view, Vec2 u) const {
    const Vec3 round_view = normalize(Vec3{alpha * view.x, alpha * view.y, view.z});
    const Vec3 half = round_view + sample_cap(u, 1 + round_view.z);
    return normalize(Vec3{alpha * half.x, alpha * half.y, greater(half.z, roundoff)});
  }

  /// Of the direction that `view` is mirrored into by the normal `half`.
  [[nodiscard]] RAYKILN_HD float reflection_pdf(Vec3 view, Vec3 half) const {
    const float spread = (square(half.x) + square(half.y)) / alpha + alpha * square(half.z);
    return 1 / (2 * pi * square(spread) * (view.z + stretched_length(view)));
  }

  /// The light that leaves after several reflections, over that which leaves after one, for facets
  /// that absorb nothing (Turquin 2019). This polynomial makes their sum 1 to within 1.3%.
  [[nodiscard]] RAYKILN_HD float multiple_scattering(Vec3 view) const {
    const float x = view.z / stretched_length(view);
    const auto term = [&](float grazing, float a, float b, float c) {
      return grazing * (1 - x) + alpha * (a + alpha * (b + alpha * c));
    };
    return greater(x * (term(0.493F, -0.0733F, 3.4025F, -0.1838F) +
                        x * (term(-1.4894F, 0.6695F, -7.0835F, 3.5473F) +
                             x * term(2.3837F, -0.7363F, 5.3087F, -2.5533F))),
                   0);
  }

 private:
  [[nodiscard]] RAYKILN_HD float stretched_length(Vec3 v) const {
    return length(Vec3{alpha * v.x, alpha * v.y, v.z});
  }
};

}  // namespace raykiln
