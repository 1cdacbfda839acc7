#pragma once

#include "host/scene/affine.h"

namespace raykiln {

/// The transform, after shrinking what lies between `low` and `high` by a few rounding errors.
/// A medium is then clear of the floor that it stands on, and of any glass around it.
inline Affine inset(Vec3d low, Vec3d high, const Affine& transform) {
  const Vec3d center = (low + high) / 2;
  const Vec3d reach = (high - low) / 2;
  const Vec3d farthest = abs(transform(center)) + abs(transform.linear) * reach;
  const Vec3d margin = 80 * double{roundoff} * (abs(transform.linear.inverse()) * farthest);
  const auto factor = [&](int axis) {
    return margin[axis] < 0.1 * reach[axis] ? 1 - margin[axis] / reach[axis] : 0.9;
  };
  return Affine{{}, -center}
      .then(Affine::scale({factor(0), factor(1), factor(2)}))
      .then({{}, center})
      .then(transform);
}

}  // namespace raykiln
