#pragma once

#include <algorithm>
#include <bit>

#include "physics/math/vector.h"

namespace raykiln {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Unit length.

  [[nodiscard]] RAYKILN_HD Vec3 at(float distance) const { return origin + distance * direction; }
};

/// The nearest primitive found so far along a ray.
struct Hit {
  static constexpr uint32_t none = ~0U;

  float distance = infinity;
  uint32_t primitive = none;
  uint32_t instance = none;  ///< The primitive that placed it, if it is part of a prototype.

  [[nodiscard]] RAYKILN_HD bool found() const { return primitive != none; }
  [[nodiscard]] RAYKILN_HD bool is_instanced() const { return instance != none; }

  /// A tie goes to the lower numbers, so that every ray sees the same one of two coincident shapes.
  [[nodiscard]] RAYKILN_HD bool loses_to(float candidate_distance, uint32_t candidate,
                                         uint32_t placed_by = none) const {
    // Distances are not negative, so their bits order as they do. A miss never wins.
    const auto bits = [](float value) { return std::bit_cast<int32_t>(value); };
    const bool wins_tie =
        either(candidate < primitive, both(candidate == primitive, placed_by < instance));
    return bits(candidate_distance) <
           std::min(bits(distance) + static_cast<int32_t>(wins_tie), bits(infinity));
  }

  RAYKILN_HD void consider(float candidate_distance, uint32_t candidate,
                           uint32_t placed_by = none) {
    const bool nearer = loses_to(candidate_distance, candidate, placed_by);
    primitive = nearer ? candidate : primitive;
    instance = nearer ? placed_by : instance;
    distance = nearer ? candidate_distance : distance;
  }
};

}  // namespace raykiln
