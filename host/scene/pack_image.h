#pragma once

#include <optional>
#include <vector>

#include "host/image/raster.h"
#include "raykiln/texture/image.h"

namespace raykiln {

struct PackedImage {
  ImageTexture texture;
  float peak;  ///< Its largest value.
};

/// Appends an image to a scene's words: four bytes a texel for 8-bit files, else twelve. Throws
/// `InputError` for a value that is negative or not finite.
PackedImage pack_image(const Raster& raster, std::optional<Transfer> encoding,
                       std::vector<uint32_t>& words);

}  // namespace raykiln
