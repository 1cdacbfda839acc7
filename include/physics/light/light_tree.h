#pragma once

#include "physics/math/vector.h"

namespace raykiln {

/// A point that gathers light. Its normal is zero in a medium.
struct Receiver {
  Vec3 point, normal;
};

/// What a group of lights might give (after Conty Estevez and Kulla 2018). The estimate is rough,
/// but is zero only where none of them can give anything.
struct LightBounds {
  Vec3 center{};
  float radius = 0;
  Vec3 axis{0, 0, 1};
  float cos_spread = -1;  ///< All the light leaves within this angle of the axis.
  float intensity = 0;    ///< Of the lights within the radius.
  float irradiance = 0;   ///< Of directional lights.

  [[nodiscard]] RAYKILN_HD float importance(const Receiver& receiver) const {
    const Vec3 offset = center - receiver.point;
    const float distance2 = greater(dot(offset, offset), 1e-36F);
    const float inverse_distance = 1 / std::sqrt(distance2);
    // Within the group, distance from its centre says little.
    const float unshaded = intensity / greater(distance2, 0.25F * square(radius));
    const float sin_size = radius * inverse_distance;
    if (sin_size >= 1) return unshaded + irradiance;

    // The cosine of an angle once it is narrowed by the group's apparent size, and a little more.
    const float cos_size = std::sqrt(1 - square(sin_size));
    const auto narrowed = [&](float cosine) {
      return (cosine >= cos_size ? 1
                                 : cosine * cos_size + safe_sqrt(1 - square(cosine)) * sin_size) +
             1e-4F;
    };
    const bool in_beam = narrowed(-dot(axis, offset) * inverse_distance) >= cos_spread;
    const float facing =
        receiver.normal == Vec3{} ? 1 : narrowed(dot(receiver.normal, offset) * inverse_distance);
    return (in_beam ? unshaded * greater(facing, 0) : 0) + irradiance;
  }
};

struct alignas(16) LightNode {
  LightBounds bounds;
  uint32_t parent;
  uint32_t first_child;  ///< Zero for a leaf. The second follows it.
  uint32_t light;        ///< A leaf's.
};

struct LightChoice {
  uint32_t light;
  float probability;  ///< Zero if no light can reach the receiver.
};

/// Chooses among lights by their likely contribution, in time logarithmic in their number.
struct LightTree {
  const LightNode* nodes;  ///< The root first.

  [[nodiscard]] RAYKILN_HD LightChoice choose(const Receiver& receiver, float u) const {
    uint32_t node = 0;
    float probability = 1;
    while (nodes[node].first_child != 0) {
      const Vec2 odds = child_odds(node, receiver);
      if (odds.x + odds.y == 0) return {0, 0};
      const bool second = u >= odds.x && odds.y > 0;
      // What is left of the number decides the next step.
      u = lesser(second ? (u - odds.x) / odds.y : u / odds.x, 1 - roundoff);
      probability *= second ? odds.y : odds.x;
      node = nodes[node].first_child + (second ? 1 : 0);
    }
    return {nodes[node].light, probability};
  }

  /// With which `choose` ends at this leaf.
  [[nodiscard]] RAYKILN_HD float probability(const Receiver& receiver, uint32_t leaf) const {
    float probability = 1;
    for (uint32_t node = leaf; node != 0; node = nodes[node].parent) {
      const Vec2 odds = child_odds(nodes[node].parent, receiver);
      probability *= node == nodes[nodes[node].parent].first_child ? odds.x : odds.y;
    }
    return probability;
  }

 private:
  [[nodiscard]] RAYKILN_HD Vec2 child_odds(uint32_t node, const Receiver& receiver) const {
    const float first = nodes[nodes[node].first_child].bounds.importance(receiver);
    const float second = nodes[nodes[node].first_child + 1].bounds.importance(receiver);
    const float sum = first + second;
    return sum > 0 ? Vec2{first / sum, second / sum} : Vec2{0, 0};
  }
};

}  // namespace raykiln
