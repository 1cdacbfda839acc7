#pragma once

#include "physics/texture/texture_point.h"
#include "physics/texture/textured_color.h"

namespace raykiln {

/// The texture coordinates as red and green.
struct UvTexture {
  float blue;

  [[nodiscard]] RAYKILN_HD TexturedColor color_at_point(const TexturePoint& at,
                                                        const uint32_t* /*words*/) const {
    return {{clamp(at.uv.x, 0, 1), clamp(at.uv.y, 0, 1), blue}};
  }
};

}  // namespace raykiln
