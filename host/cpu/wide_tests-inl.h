// Highway includes this file once for each vector target.
#if defined(RAYKILN_WIDE_TESTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_WIDE_TESTS_INL_H
#undef RAYKILN_WIDE_TESTS_INL_H
#else
#define RAYKILN_WIDE_TESTS_INL_H
#endif

#include "host/cpu/lanes-inl.h"
#include "host/cpu/wide_bvh.h"

// One ray against all of a wide node's boxes, or all of a leaf's shapes.

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Stores the links and entry distances of the children that the ray enters, the nearest last, and
/// returns their number. It writes whole vectors.
HWY_INLINE size_t list_entered_children(const WideBvh<lanes>::Node& node, const SlabRay& ray,
                                        int32_t order_shift, float max_distance, int32_t* links,
                                        float* entries) {
  const Floats floats;
  const Ints ints;
  const Words words;

  // `overlap`, with fused multiply-adds.
  auto entry = hn::Zero(floats);
  auto exit = hn::Set(floats, max_distance);
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; ++axis) {
    const auto column = static_cast<size_t>(axis);
    const auto slope = hn::Set(floats, ray.slope[axis]);
    const auto middle = hn::MulAdd(hn::Load(floats, node.boxes.column(column)), slope,
                                   hn::Set(floats, ray.intercept[axis]));
    const auto reach = hn::Load(floats, node.boxes.column(3 + column));
    entry = hn::Max(entry, hn::NegMulAdd(reach, hn::Abs(slope), middle));
    exit = hn::Min(exit, hn::MulAdd(reach, hn::Abs(slope), middle));
  }
  const auto inside = hn::MulSub(exit, hn::Set(floats, slab_slack), entry);

  const auto order = hn::And(hn::ShiftRightSame(hn::Load(words, node.order.data()), order_shift),
                             hn::Set(words, lanes - 1));
  const auto enters = hn::Ge(pick(inside, order), hn::Zero(floats));
  const auto entered = pick(order, kept_lanes(floats, enters));
  hn::StoreU(pick(hn::Load(ints, node.links.data()), entered), ints, links);
  hn::StoreU(pick(entry, entered), floats, entries);
  return hn::CountTrue(floats, enters);
}

/// Whether the ray comes within rounding of any of the spheres before `max_distance`. That takes a
/// third of the work of finding where.
HWY_INLINE bool comes_near(const Columns<Sphere, lanes>& spheres, const Ray& ray,
                           float max_distance) {
  const Floats floats;
  auto midway = hn::Zero(floats);
  auto distance2 = hn::Zero(floats);
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; ++axis) {
    const auto to_center = hn::Sub(hn::Load(floats, spheres.column(static_cast<size_t>(axis))),
                                   hn::Set(floats, ray.origin[axis]));
    midway = hn::MulAdd(to_center, hn::Set(floats, ray.direction[axis]), midway);
    distance2 = hn::MulAdd(to_center, to_center, distance2);
  }
  const auto radius = hn::Load(floats, spheres.column(3));
  const auto power =
      hn::MulSub(distance2, hn::Set(floats, 1 - 64 * roundoff), hn::Mul(radius, radius));
  // The power of the ray's point at distance t is less than its origin's by t (2 midway - t).
  const auto t = hn::Min(hn::Max(midway, hn::Zero(floats)), hn::Set(floats, max_distance));
  return !hn::AllTrue(floats, hn::Gt(power, hn::Mul(t, hn::Sub(hn::Add(midway, midway), t))));
}

/// To turn them all like the ray is only a matter of which columns to read.
HWY_INLINE void intersect_triangles(const Columns<Triangle, lanes>& triangles, TurnedRay ray,
                                    std::array<float, lanes>& distances) {
  static constexpr std::array<uint8_t, 3> x_of{2, 0, 0};
  static constexpr std::array<uint8_t, 3> y_of{1, 2, 1};
  const size_t x = x_of[ray.axis];
  const size_t y = y_of[ray.axis];
  const size_t z = ray.axis;
  for_each_lane([&](size_t lane) {
    const auto corner = [&](size_t first) {
      return Vec3{triangles.column(first + x)[lane], triangles.column(first + y)[lane],
                  triangles.column(first + z)[lane]};
    };
    distances[lane] = intersect_turned({corner(0), corner(3), corner(6)}, ray);
  });
}

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
