#pragma once

#include "physics/geometry/box.h"
#include "physics/geometry/placement.h"

namespace raykiln {

/// One use of a prototype: primitives that are stored once, under a BVH of their own.
struct alignas(16) Instance {
  Placement placement;
  Box local_bounds;
  uint32_t prototype;
};

inline Box bounds(const Instance& instance) {
  const Placement& placement = instance.placement;
  const CenteredBox local = CenteredBox::enclosing(instance.local_bounds);
  const Vec3 center = placement.origin + placement.to_world * local.center;
  const Vec3 reach = abs(placement.to_world) * local.reach + 4 * roundoff * abs(placement.origin);
  return {center - reach, center + reach};
}

}  // namespace raykiln
