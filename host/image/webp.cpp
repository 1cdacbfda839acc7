#include "host/image/webp.h"

#include <webp/decode.h>

#include <memory>

#include "host/image/image_memory.h"
#include "host/input/error.h"

namespace raykiln {

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

Raster decode_webp(std::string_view bytes) {
  const auto* const data = reinterpret_cast<const uint8_t*>(bytes.data());
  WebPBitstreamFeatures header{};
  if (WebPGetFeatures(data, bytes.size(), &header) != VP8_STATUS_OK)
    throw InputError("the WebP header is corrupt");
  if (header.has_animation != 0) throw InputError("this WebP is animated; save one frame of it");
  Raster raster{{static_cast<uint32_t>(header.width), static_cast<uint32_t>(header.height)}, 255};
  require_memory_for(raster.size, bytes_per_8_bit_pixel);

  const bool has_alpha = header.has_alpha != 0;
  const std::unique_ptr<uint8_t, decltype(&WebPFree)> samples(
      (has_alpha ? WebPDecodeRGBA : WebPDecodeRGB)(data, bytes.size(), nullptr, nullptr), WebPFree);
  if (!samples) throw InputError("the WebP image is corrupt or cut short");
  raster.append_samples(
      {reinterpret_cast<const char*>(samples.get()), raster.size.area() * (has_alpha ? 4 : 3)},
      has_alpha);
  return raster;
}

}  // namespace raykiln
