#pragma once

#include "physics/math/vector.h"

namespace raykiln {

/// The finer facts of a hit, which only textures and smoothing need.
///
/// A surface on a wall between a solid texture's cells would be speckled by rounding. So the point
/// is moved past its error, into the cell that exact arithmetic gives.
struct TexturePoint {
  Vec3 point;
  Vec2 uv;
  Vec3 along_u{}, along_v{};  ///< Where the coordinates grow, at any length.
  Vec3 smooth_normal{};       ///< At any length; zero if the shape has none.
  Rgb vertex_color{1, 1, 1};
  /// The height of the corners' tangent planes along `smooth_normal`, times its length. That makes
  /// it the same in any space.
  float bulge = 0;
};

}  // namespace raykiln
