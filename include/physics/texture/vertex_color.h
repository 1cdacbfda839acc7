#pragma once

#include "physics/texture/texture_point.h"
#include "physics/texture/textured_color.h"

namespace raykiln {

/// A mesh's own colours, times another colour.
struct VertexColorTexture {
  TexturedColor under;

  [[nodiscard]] RAYKILN_HD TexturedColor color_at_point(const TexturePoint& at,
                                                        const uint32_t* /*words*/) const {
    return {at.vertex_color * under.color, under.texture};
  }
};

}  // namespace raykiln
