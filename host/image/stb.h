#pragma once

#include <string_view>

#include "host/image/raster.h"

namespace raykiln {

/// Radiance HDR, BMP or TGA. The last has no signature, so ask this after the other formats.
bool is_for_stb(std::string_view bytes);

/// Throws `InputError`.
Raster decode_with_stb(std::string_view bytes);

}  // namespace raykiln
