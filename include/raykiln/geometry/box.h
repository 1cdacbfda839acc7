#pragma once

#include "raykiln/geometry/ray.h"

namespace raykiln {

/// An axis-aligned box, empty until it grows.
struct Box {
  Vec3 low = Vec3::all(infinity);
  Vec3 high = Vec3::all(-infinity);

  void grow(const Box& other) {
    low = lesser(low, other.low);
    high = greater(high, other.high);
  }

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Vec3 center() const { return 0.5F * (low + high); }
  [[nodiscard]] Vec3 size() const { return high - low; }

  /// In double, as areas times counts overflow a float in the largest scenes.
  [[nodiscard]] double half_area() const {
    const Vec3d sides = size().as<double>();
    return sides.x * sides.y + sides.y * sides.z + sides.z * sides.x;
  }
};

/// A box as traversal wants it: by centre and reach, the slab test needs no comparison to tell the
/// near plane from the far one. No ray enters the default box.
struct CenteredBox {
  Vec3 center = Vec3::all(0);
  Vec3 reach = Vec3::all(-infinity);

  /// Padded by the slab test's rounding error, as far as that depends on the box.
  static CenteredBox enclosing(const Box& box) {
    const Vec3 magnitude = greater(abs(box.low), abs(box.high));
    return {box.center(), 0.5F * box.size() + 16 * roundoff * magnitude};
  }
};

/// The rest of the slab test's error grows with distance, so exits are stretched by this factor.
inline constexpr float slab_slack = 1 + 16 * roundoff;

/// A ray prepared for slab tests: it reaches coordinate p at distance p * slope + intercept.
struct SlabRay {
  Vec3 slope;
  Vec3 intercept;

  RAYKILN_HD static SlabRay from(const Ray& ray) {
    // The floor keeps slope times any allowed coordinate finite.
    const auto invert = [](float d) { return std::copysign(1 / greater(std::abs(d), 1e-18F), d); };
    const Vec3 slope{invert(ray.direction.x), invert(ray.direction.y), invert(ray.direction.z)};
    return {slope, -ray.origin * slope};
  }
};

/// The stretch of a ray that lies inside a box.
struct Overlap {
  float entry, exit;

  [[nodiscard]] RAYKILN_HD bool exists() const { return entry <= exit * slab_slack; }
};

RAYKILN_HD inline Overlap overlap(const CenteredBox& box, const SlabRay& ray, float max_distance) {
  const Vec3 middle = box.center * ray.slope + ray.intercept;
  const Vec3 spread = box.reach * abs(ray.slope);
  return {greater(max_component(middle - spread), 0),
          lesser(min_component(middle + spread), max_distance)};
}

}  // namespace raykiln
