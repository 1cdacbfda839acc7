#pragma once

#include "physics/geometry/box.h"

namespace raykiln {

/// Holds every ray whose origin lies in one box and whose direction lies in another.
class Beam {
 public:
  Beam(const Box& origins, const Box& directions) {
    // Far more than any of those rays' own tests can err by.
    constexpr float margin = 1e-5F;
    const Vec3 blur = margin * greater(abs(origins.low), abs(origins.high));
    low_ = SlabRay::from({origins.low - blur, directions.low - Vec3::all(margin)});
    high_ = SlabRay::from({origins.high + blur, directions.high + Vec3::all(margin)});
  }

  /// On each axis, the beam's low side must not be past the box, nor its high side short of it.
  /// Each of those six bounds the distance from one end.
  [[nodiscard]] bool meets(const CenteredBox& box) const {
    Overlap overlap{0, infinity};
    const auto bound = [&overlap](float distance, bool from_below) {
      overlap.entry = greater(overlap.entry, from_below ? distance : 0);
      overlap.exit = lesser(overlap.exit, from_below ? infinity : distance);
    };
    const Vec3 leaves = (box.center + box.reach) * low_.slope + low_.intercept;
    const Vec3 arrives = (box.center - box.reach) * high_.slope + high_.intercept;
    bound(leaves.x, low_.slope.x < 0);
    bound(leaves.y, low_.slope.y < 0);
    bound(leaves.z, low_.slope.z < 0);
    bound(arrives.x, high_.slope.x > 0);
    bound(arrives.y, high_.slope.y > 0);
    bound(arrives.z, high_.slope.z > 0);
    return overlap.entry <= overlap.exit * slab_slack;
  }

 private:
  SlabRay low_{}, high_{};
};

}  // namespace raykiln
