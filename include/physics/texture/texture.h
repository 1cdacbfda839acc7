#pragma once

#include "physics/math/tagged.h"
#include "physics/texture/checker.h"
#include "physics/texture/image.h"
#include "physics/texture/noise.h"
#include "physics/texture/uv.h"
#include "physics/texture/vertex_color.h"

namespace raykiln {

/// Each has `color_at_point`, whose answer may be another texture.
using Texture = Tagged<CheckerTexture, UvTexture, ImageTexture, NoiseTexture, VertexColorTexture>;

}  // namespace raykiln
