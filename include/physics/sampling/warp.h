#pragma once

#include "physics/math/elementary.h"
#include "physics/math/vector.h"

// Maps from uniform numbers in [0, 1) to other domains. All are built on the concentric disk, which
// keeps strata compact.

namespace raykiln {

/// Uniform over the unit disk (Shirley and Chiu 1997).
RAYKILN_HD Vec2 sample_disk(Vec2 u) {
  // Half a step off the grid of draws: symmetric, and never at the centre, where 0/0 waits.
  const float a = 2 * u.x - (1 - roundoff);
  const float b = 2 * u.y - (1 - roundoff);
  const bool wide = std::abs(a) > std::abs(b);
  const float radius = wide ? a : b;
  const float angle = pi / 4 * (wide ? b : a) / radius;
  const float along = radius * small_cos(angle);
  const float across = radius * small_sin(angle);
  return {wide ? along : across, wide ? across : along};
}

/// A unit direction about +z.
RAYKILN_HD Vec3 sample_cosine_hemisphere(Vec2 u) {
  const Vec2 disk = sample_disk(u);
  return {disk.x, disk.y, std::sqrt(greater(1 - square(disk.x) - square(disk.y), roundoff))};
}

/// Per unit solid angle.
RAYKILN_HD float cosine_hemisphere_pdf(float cosine) { return greater(cosine, 0) * (1 / pi); }

/// Uniform over the unit directions whose z is within `height` of 1, by Lambert's equal-area
/// projection.
RAYKILN_HD Vec3 sample_cap(Vec2 u, float height) {
  const Vec2 disk = sample_disk(u);
  const float drop = height * (square(disk.x) + square(disk.y));
  const float scale = safe_sqrt(height * (2 - drop));
  return {scale * disk.x, scale * disk.y, 1 - drop};
}

RAYKILN_HD Vec3 sample_sphere(Vec2 u) { return sample_cap(u, 2); }

/// Uniform inside the unit ball.
RAYKILN_HD Vec3 sample_ball(Vec2 u, float u_radius) {
  return cube_root(u_radius) * sample_sphere(u);
}

}  // namespace raykiln
