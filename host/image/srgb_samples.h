#pragma once

#include <string_view>
#include <vector>

#include "host/error.h"
#include "host/image/display.h"

namespace raykiln {

/// Turns a file's integer samples into linear values, reading them as sRGB.
class SrgbSamples {
 public:
  explicit SrgbSamples(uint32_t max_value) : linear_(max_value + 1) {
    for (uint32_t value = 0; value <= max_value; ++value) {
      linear_[value] = srgb_to_linear(static_cast<float>(value) / static_cast<float>(max_value));
    }
  }

  float operator()(uint32_t value) const {
    if (value >= linear_.size()) {
      throw InputError("the sample {} is above the maximum of {}", value, linear_.size() - 1);
    }
    return linear_[value];
  }

  /// Binary samples take one byte, or above 255 two with the high one first, in PPM and PNG alike.
  [[nodiscard]] size_t bytes_per_pixel() const { return linear_.size() > 256 ? 6 : 3; }

  void unpack(std::string_view bytes, std::span<Rgb> pixels) const {
    const bool wide = bytes_per_pixel() == 6;
    size_t at = 0;
    const auto next = [&] {
      const uint32_t first = static_cast<uint8_t>(bytes[at++]);
      return (*this)(wide ? first << 8 | static_cast<uint8_t>(bytes[at++]) : first);
    };
    for (Rgb& pixel : pixels) pixel = {next(), next(), next()};
  }

 private:
  std::vector<float> linear_;
};

}  // namespace raykiln
