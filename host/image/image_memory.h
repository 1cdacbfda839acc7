#pragma once

#include "host/image/image.h"

namespace raykiln {

/// Throws `InputError` if an image that is held whole would take more memory than this process may
/// have. A small file can stand for a vast image, so ask before decoding it.
void require_memory_for(Size size, uint32_t bytes_per_pixel);

/// The most that a pixel takes on its way from a file into a scene.
inline constexpr uint32_t bytes_per_8_bit_pixel = 16;
inline constexpr uint32_t bytes_per_deep_pixel = 36;

}  // namespace raykiln
