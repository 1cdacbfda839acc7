#include "host/scene/pack_image.h"

#include <algorithm>
#include <bit>

#include "host/error.h"

namespace raykiln {

PackedImage pack_image(const Raster& raster, std::optional<Transfer> encoding,
                       std::vector<uint32_t>& words) {
  const bool bytes = raster.max_value == 255;
  PackedImage packed{
      {words.size(), raster.size.width, raster.size.height,
       bytes ? ImageTexture::Layout::bytes : ImageTexture::Layout::floats, Filter::bilinear},
      0};
  const auto append_real = [&](float value) {
    if (!(value >= 0 && value < infinity))
      throw InputError("expected an image of finite values from 0 up, found {}", value);
    packed.peak = std::max(packed.peak, value);
    words.push_back(std::bit_cast<uint32_t>(value));
  };
  if (bytes) {
    std::ranges::for_each(raster.linear_values(encoding), append_real);
    for (size_t i = 0; i < raster.integers.size(); i += 3) {
      words.push_back(static_cast<uint32_t>(raster.integers[i] | raster.integers[i + 1] << 8 |
                                            raster.integers[i + 2] << 16));
    }
  } else {
    for (const Rgb pixel : raster.to_image(encoding).pixels)
      std::ranges::for_each(std::array{pixel.x, pixel.y, pixel.z}, append_real);
  }
  return packed;
}

}  // namespace raykiln
