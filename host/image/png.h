#pragma once

#include <memory>
#include <string_view>

#include "host/image/encoder.h"
#include "host/image/raster.h"

namespace raykiln {

std::unique_ptr<Encoder> make_png_encoder(const Encoder::Target& target);

bool is_png(std::string_view bytes);

/// Any colour type and depth. Throws `InputError`.
Raster decode_png(std::string_view bytes);

}  // namespace raykiln
