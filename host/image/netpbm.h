#pragma once

#include <memory>
#include <string_view>

#include "host/image/encoder.h"
#include "host/image/raster.h"

// PPM and its float cousin PFM, which share a header.

namespace raykiln {

std::unique_ptr<Encoder> make_ppm_encoder(const Encoder::Target& target);
std::unique_ptr<Encoder> make_ascii_ppm_encoder(const Encoder::Target& target);
std::unique_ptr<Encoder> make_pfm_encoder(const Encoder::Target& target);

bool is_netpbm(std::string_view bytes);

/// P3, P6 or PF. Throws `InputError`.
Raster decode_netpbm(std::string_view bytes);

}  // namespace raykiln
