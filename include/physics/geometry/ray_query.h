#pragma once

#include "physics/geometry/ray.h"
#include "physics/sampling/sampler.h"

namespace raykiln {

/// A ray with the chances that decide what it meets: its moment, and how far it gets through a
/// medium. They are drawn only by the shapes that need them.
struct RayQuery : Ray {
  Sampler sampler;
  /// Differs between the rays of one path. Its low 16 bits are twice the depth, for a path's own.
  uint32_t segment;

  [[nodiscard]] RAYKILN_HD bool is_from_camera() const { return segment % (1U << 16) == 2; }

  /// In [0, 1), while the shutter is open; the same for all rays of a path.
  [[nodiscard]] RAYKILN_HD float time() const { return sampler.draw_1d(Purpose::time, 0); }
};

}  // namespace raykiln
