#pragma once

#include <string_view>

#include "host/image/raster.h"

namespace raykiln {

bool is_exr(std::string_view bytes);

/// R, G and B, or Y as grey. Throws `InputError`.
Raster decode_exr(std::string_view bytes);

}  // namespace raykiln
