#pragma once

#include <memory>
#include <string_view>

#include "host/image/byte_source.h"
#include "host/image/encoder.h"
#include "host/image/row_reader.h"

namespace raykiln {

std::unique_ptr<Encoder> make_exr_encoder(OutputFile& file, const ImageSpec& spec);

bool is_exr(std::string_view bytes);

/// R, G and B, or Y as grey.
std::unique_ptr<RowReader> make_exr_reader(ByteSource& source);

}  // namespace raykiln
