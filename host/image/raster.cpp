#include "host/image/raster.h"

#include "host/error.h"

namespace raykiln {

Raster Raster::from_bytes(Size size, uint32_t max_value, std::string_view bytes, bool has_alpha) {
  size_t at = 0;
  const auto next = [&] {
    uint16_t sample = static_cast<uint8_t>(bytes[at++]);
    if (max_value > 255)
      sample = static_cast<uint16_t>(sample << 8 | static_cast<uint8_t>(bytes[at++]));
    if (sample > max_value)
      throw InputError("the sample {} is above the maximum of {}", sample, max_value);
    return sample;
  };
  Raster raster{size, max_value, std::vector<uint16_t>(3 * size.area())};
  for (size_t i = 0; i < raster.integers.size(); ++i) {
    raster.integers[i] = next();
    if (has_alpha && i % 3 == 2) raster.alpha.push_back(next());
  }
  return raster;
}

std::vector<float> Raster::linear_values(std::optional<Transfer> encoding) const {
  std::vector<float> values(max_value + 1);
  for (uint32_t i = 0; i <= max_value; ++i) {
    values[i] = to_linear(static_cast<float>(i) / static_cast<float>(max_value),
                          encoding.value_or(Transfer::srgb));
  }
  return values;
}

Image Raster::to_image(std::optional<Transfer> encoding) const {
  Image image{size, floats};
  if (max_value > 0) {
    const std::vector<float> values = linear_values(encoding);
    image.pixels.reserve(size.area());
    for (size_t i = 0; i < integers.size(); i += 3) {
      image.pixels.push_back(
          {values[integers[i]], values[integers[i + 1]], values[integers[i + 2]]});
    }
  } else if (encoding) {
    for (Rgb& p : image.pixels)
      p = {to_linear(p.x, *encoding), to_linear(p.y, *encoding), to_linear(p.z, *encoding)};
  }
  return image;
}

}  // namespace raykiln
