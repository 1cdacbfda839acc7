#pragma once

#include "physics/geometry/triangle.h"
#include "physics/texture/textured_color.h"

namespace raykiln {

/// Which parts of a surface are there.
struct Mask {
  static constexpr float by_chance = -1;

  TexturedColor opacity;
  float cutoff;  ///< The least opacity that is solid; or `by_chance`, to blend.
};

/// A triangle with holes.
struct Cutout : Triangle {
  Mask mask;
};

}  // namespace raykiln
