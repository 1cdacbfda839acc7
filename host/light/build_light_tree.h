#pragma once

#include <span>
#include <vector>

#include "physics/geometry/box.h"
#include "physics/light/light_tree.h"

namespace raykiln {

/// `LightBounds` in a form that merges, and cannot overflow.
struct LightExtent {
  Box box{};  ///< Empty for a directional light.
  Vec3d axis{0, 0, 1};
  double spread = std::numbers::pi;  ///< In radians.
  double intensity = 0;
  double irradiance = 0;
};

/// A leaf for each of at least one light, under the BVH builder's own hierarchy.
std::vector<LightNode> build_light_tree(std::span<const LightExtent> lights);

}  // namespace raykiln
