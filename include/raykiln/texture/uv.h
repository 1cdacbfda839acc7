#pragma once

#include "raykiln/texture/paint.h"
#include "raykiln/texture/texture_point.h"

namespace raykiln {

/// The texture coordinates as red and green.
struct UvTexture {
  float blue;

  [[nodiscard]] RAYKILN_HD Paint paint_at(const TexturePoint& at, const uint32_t* /*words*/) const {
    return {{clamp(at.uv.x, 0, 1), clamp(at.uv.y, 0, 1), blue}};
  }
};

}  // namespace raykiln
