#pragma once

#include <filesystem>
#include <memory>

#include "host/image/byte_source.h"
#include "host/image/row_reader.h"

namespace raykiln {

/// PPM, PNG, JPEG, BMP, TGA, TIFF, PFM, HDR or EXR, told apart by content. It reads from the start
/// of the source, which must outlive it. JPEG, BMP, TGA and HDR are held whole.
std::unique_ptr<RowReader> make_row_reader(ByteSource& source);

/// All the rows at once. Throws `InputError`.
Raster decode_raster(std::string_view bytes);

}  // namespace raykiln
