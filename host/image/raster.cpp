#include "host/image/raster.h"

#include "host/input/error.h"

namespace raykiln {

void Raster::append_samples(std::string_view bytes, bool has_alpha) {
  const std::span data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  if (max_value == 255 && !has_alpha) {
    integers.insert(integers.end(), data.begin(), data.end());
    return;
  }
  const size_t sample_bytes = max_value > 255 ? 2 : 1;
  for (size_t i = 0; i < data.size() / sample_bytes; ++i) {
    const auto sample =
        static_cast<uint16_t>(sample_bytes == 1 ? data[i] : data[2 * i] << 8 | data[2 * i + 1]);
    if (sample > max_value)
      throw InputError("the sample {} is above the maximum of {}", sample, max_value);
    (has_alpha && i % 4 == 3 ? alpha : integers).push_back(sample);
  }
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
    look_up(linear_values(encoding), image.pixels);
  } else if (encoding) {
    for (Rgb& p : image.pixels)
      p = {to_linear(p.x, *encoding), to_linear(p.y, *encoding), to_linear(p.z, *encoding)};
  }
  return image;
}

void Raster::look_up(std::span<const float> values, std::vector<Rgb>& pixels) const {
  pixels.resize(size.area());
  const uint16_t* samples = integers.data();
  for (Rgb& pixel : pixels) {
    pixel = {values[samples[0]], values[samples[1]], values[samples[2]]};
    samples += 3;
  }
}

}  // namespace raykiln
