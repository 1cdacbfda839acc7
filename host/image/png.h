#pragma once

#include <memory>
#include <string_view>

#include "host/image/byte_source.h"
#include "host/image/encoder.h"
#include "host/image/row_reader.h"

namespace raykiln {

std::unique_ptr<Encoder> make_png_encoder(OutputFile& file, const ImageSpec& spec);

bool is_png(std::string_view bytes);

/// Any colour type and depth. An interlaced image is held whole.
std::unique_ptr<RowReader> make_png_reader(ByteSource& source);

}  // namespace raykiln
