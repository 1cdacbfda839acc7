#pragma once

#include <memory>
#include <string_view>

#include "host/image/byte_source.h"
#include "host/image/encoder.h"
#include "host/image/row_reader.h"

// PPM and its float cousin PFM, which share a header.

namespace raykiln {

std::unique_ptr<Encoder> make_ppm_encoder(OutputFile& file, const ImageSpec& spec);
std::unique_ptr<Encoder> make_ascii_ppm_encoder(OutputFile& file, const ImageSpec& spec);
std::unique_ptr<Encoder> make_pfm_encoder(OutputFile& file, const ImageSpec& spec);

uint64_t least_netpbm_bytes(const ImageSpec& spec);

bool is_netpbm(std::string_view bytes);

/// P3, P6 or PF.
std::unique_ptr<RowReader> make_netpbm_reader(ByteSource& source);

}  // namespace raykiln
