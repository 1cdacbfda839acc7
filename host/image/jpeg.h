#pragma once

#include <string_view>

#include "host/image/raster.h"

namespace raykiln {

bool is_jpeg(std::string_view bytes);

/// Grey or colour, baseline or progressive. Throws `InputError`.
Raster decode_jpeg(std::string_view bytes);

}  // namespace raykiln
