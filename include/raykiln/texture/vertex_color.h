#pragma once

#include "raykiln/texture/paint.h"
#include "raykiln/texture/texture_point.h"

namespace raykiln {

/// A mesh's own colours, times another paint.
struct VertexColorTexture {
  Paint under;

  [[nodiscard]] RAYKILN_HD Paint paint_at(const TexturePoint& at, const uint32_t* /*words*/) const {
    return {at.vertex_color * under.color, under.texture};
  }
};

}  // namespace raykiln
