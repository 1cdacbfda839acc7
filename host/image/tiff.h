#pragma once

#include <memory>
#include <string_view>

#include "host/image/byte_source.h"
#include "host/image/encoder.h"
#include "host/image/row_reader.h"

namespace raykiln {

/// Writes BigTIFF, which fewer programs read, only if the file could pass 4 GiB.
std::unique_ptr<Encoder> make_tiff_encoder(OutputFile& file, const ImageSpec& spec);

bool is_tiff(std::string_view bytes);

/// The first image: grey or RGB, with or without alpha, of 8 or 16 bits or floats, in strips or
/// tiles.
std::unique_ptr<RowReader> make_tiff_reader(ByteSource& source);

}  // namespace raykiln
