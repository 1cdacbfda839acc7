#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/math/vector.h"

namespace raykiln {

/// Cuts a polygon, which may be concave, into triangles of its own winding. Throws `InputError` for
/// a concave one with too many corners.
void triangulate(std::span<const Vec3> corners, std::vector<std::array<uint32_t, 3>>& triangles);

}  // namespace raykiln
