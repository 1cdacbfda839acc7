#pragma once

#include <string_view>

#include "host/image/raster.h"

namespace raykiln {

bool is_webp(std::string_view bytes);

/// Lossy or lossless, but not animated. Throws `InputError`.
Raster decode_webp(std::string_view bytes);

}  // namespace raykiln
