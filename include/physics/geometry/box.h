#pragma once

#include "physics/geometry/ray.h"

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
    // Rounded here, so that every copy of a slab test has the same product to fuse.
    return {slope,
            {less_product(0, ray.origin.x, slope.x), less_product(0, ray.origin.y, slope.y),
             less_product(0, ray.origin.z, slope.z)}};
  }
};

/// The stretch of a ray that lies inside a convex shape.
struct Overlap {
  float entry, exit;
};

struct SlabTest {
  bool is_entered;
  int32_t order;  ///< Less for a box that the ray enters sooner.
};

/// `max_distance` must include `slab_slack`.
///
/// It compares the distances' bits, as Hopper takes the least of three integers in one instruction.
/// Negative distances then order backwards, which is just what fails a box behind the ray.
RAYKILN_HD SlabTest test_slabs(const CenteredBox& box, const SlabRay& ray, float max_distance) {
  const Vec3 middle = box.center * ray.slope + ray.intercept;
  const Vec3 spread = box.reach * abs(ray.slope);
  const auto near = std::bit_cast<Vector3<int32_t>>(middle - spread);
  const auto far = std::bit_cast<Vector3<int32_t>>(middle + spread);
  const auto limit = std::bit_cast<int32_t>(max_distance);
  constexpr uint32_t slack = 16;  // In last digits, each of at least `roundoff`.
#ifdef __CUDA_ARCH__
  const int32_t entry = __vimax3_s32(near.x, near.y, near.z);
  const int32_t exit = __viaddmin_s32(__vimin3_s32(far.x, far.y, far.z), slack, limit);
#else
  const int32_t entry = std::max({near.x, near.y, near.z});
  const int32_t exit = std::min(
      static_cast<int32_t>(static_cast<uint32_t>(std::min({far.x, far.y, far.z})) + slack), limit);
#endif
  return {entry <= exit, entry};
}

}  // namespace raykiln
