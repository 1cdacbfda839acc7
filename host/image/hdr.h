#pragma once

#include <string_view>

#include "host/image/raster.h"

// The formats that environment maps come in. The decoders throw `InputError`.

namespace raykiln {

bool is_radiance(std::string_view bytes);
Raster decode_radiance(std::string_view bytes);

bool is_exr(std::string_view bytes);

/// R, G and B, or Y as grey.
Raster decode_exr(std::string_view bytes);

}  // namespace raykiln
