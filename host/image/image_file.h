#pragma once

#include <filesystem>
#include <memory>

#include "host/image/byte_source.h"
#include "host/image/row_reader.h"

namespace raykiln {

/// So many of a file's first bytes tell its format.
inline constexpr size_t image_signature_bytes = 32;

/// The name of an image's format, if that is known to be one which raykiln cannot read.
std::optional<std::string_view> lacking_codec(std::string_view start);

/// PPM, PNG, JPEG, WebP, BMP, TGA, TIFF, PFM, HDR or EXR, told apart by content. It reads from the
/// start of the source, which must outlive it. JPEG, WebP, BMP, TGA and HDR are held whole.
std::unique_ptr<RowReader> make_row_reader(ByteSource& source);

/// All the rows at once. Throws `InputError`, also if they would not fit in memory.
Raster decode_raster(std::string_view bytes);

}  // namespace raykiln
