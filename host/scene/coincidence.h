#pragma once

#include "host/scene/scene.h"

// These move flat faces by a few rounding errors, in case they lie on others.

namespace raykiln {

/// Shrinks solid glass, so that no ray is rounded through both it and what it touches.
void set_glass_back(SceneDescription& scene);

/// Moves lamps and thin glass to the open side of whatever they are laid on.
void lift_sheets(SceneDescription& scene, Vec3 camera);

inline Vec3 farthest_in(const Box& box) { return greater(abs(box.low), abs(box.high)); }

inline constexpr float relative_gap = 40 * roundoff;

/// Wider than the clearance of any surface whose coordinates are at most `farthest`.
inline float gap_along(Vec3 normal, Vec3 farthest) {
  return relative_gap * dot(abs(normal), farthest);
}

}  // namespace raykiln
