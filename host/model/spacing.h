#pragma once

#include <span>

#include "physics/geometry/sphere.h"

namespace raykiln {

/// The median distance from a sphere's centre to its nearest neighbour's, or 1 if there is none.
/// Points that repeat, exactly or nearly, count as one.
float typical_spacing(std::span<const Sphere> spheres);

}  // namespace raykiln
