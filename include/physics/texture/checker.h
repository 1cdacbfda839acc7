#pragma once

#include "physics/texture/texture_point.h"
#include "physics/texture/textured_color.h"

namespace raykiln {

/// Cubes of two colours that fill space.
struct CheckerTexture {
  float size;
  TexturedColor even, odd;

  [[nodiscard]] RAYKILN_HD TexturedColor color_at_point(const TexturePoint& at,
                                                        const uint32_t* /*words*/) const {
    const Vec3 point = at.point;
    // Each cell's parity on its own, as far from the origin their sum would round.
    const auto is_odd = [this](float coordinate) {
      const float half_cell = 0.5F * std::floor(coordinate / size);
      return half_cell != std::floor(half_cell);
    };
    return (is_odd(point.x) != is_odd(point.y)) != is_odd(point.z) ? odd : even;
  }
};

}  // namespace raykiln
