#pragma once

#include "raykiln/math/tagged.h"
#include "raykiln/texture/checker.h"
#include "raykiln/texture/image.h"
#include "raykiln/texture/noise.h"
#include "raykiln/texture/uv.h"
#include "raykiln/texture/vertex_color.h"

namespace raykiln {

/// Each has `paint_at`, whose answer may be another texture.
using Texture = Tagged<CheckerTexture, UvTexture, ImageTexture, NoiseTexture, VertexColorTexture>;

}  // namespace raykiln
