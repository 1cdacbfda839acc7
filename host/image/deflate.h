#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace raykiln {

enum class DeflateAs : uint8_t {
  zlib_stream,  ///< With a header and a checksum.
  open_blocks,  ///< Bare, and ending on a whole byte, so that more blocks may follow.
};

/// Compresses the differences between neighbouring pixels.
std::string deflate_residuals(std::string_view residuals, DeflateAs form);

}  // namespace raykiln
