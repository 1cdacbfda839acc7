#pragma once

#include "physics/math/vector.h"

namespace raykiln {

/// An orthonormal basis.
struct Frame {
  Vec3 x, y, z;

  /// Some basis whose z is the unit `axis` (Duff et al. 2017, "Building an Orthonormal Basis,
  /// Revisited").
  RAYKILN_HD static Frame around(Vec3 axis) {
    const float sign = std::copysign(1.0F, axis.z);
    const float scale = -1 / (sign + axis.z);
    const float shear = axis.x * axis.y * scale;
    return {{1 + sign * square(axis.x) * scale, sign * shear, -sign * axis.x},
            {shear, sign + square(axis.y) * scale, -axis.y},
            axis};
  }

  [[nodiscard]] RAYKILN_HD Vec3 to_local(Vec3 world) const {
    return {dot(world, x), dot(world, y), dot(world, z)};
  }

  [[nodiscard]] RAYKILN_HD Vec3 to_world(Vec3 local) const {
    return local.x * x + local.y * y + local.z * z;
  }
};

}  // namespace raykiln
