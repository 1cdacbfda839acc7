#include "host/image/display.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <bit>

namespace raykiln {
namespace {

/// The Khronos PBR Neutral tone mapper: true colours up to a knee, then a roll-off towards white.
Rgb neutral(Rgb color) {
  constexpr float reflectance = 0.04F;
  constexpr float knee = 0.8F - reflectance;
  constexpr float desaturation = 0.15F;
  const float darkest = min_component(color);
  const float offset =
      darkest < 2 * reflectance ? darkest - square(darkest) / (4 * reflectance) : reflectance;
  color = color - Rgb::all(offset);
  const float peak = max_component(color);
  if (peak <= knee) return color;
  const float new_peak = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
  const float kept = 1 / (desaturation * (peak - new_peak) + 1);
  return color * (new_peak / peak * kept) + Rgb::all(new_peak * (1 - kept));
}

/// Rounds to the nearest byte with no power: a value's exponent and first seven digits leave only
/// two bytes to choose between, on any of the curves.
class Quantizer {
 public:
  explicit Quantizer(Transfer transfer) {
    for (size_t byte = 0; byte < 255; ++byte)
      ends_[byte] = to_linear((static_cast<float>(byte) + 0.5F) / 255, transfer);
    ends_.back() = infinity;
    uint8_t byte = 0;
    for (uint32_t bucket = 0; bucket < lower_bytes_.size(); ++bucket) {
      if (std::bit_cast<float>(darkest_bits + (bucket << shift)) >= ends_[byte]) ++byte;
      lower_bytes_[bucket] = byte;
    }
  }

  char operator()(float linear) const {
    linear = clamp(linear, std::bit_cast<float>(darkest_bits), 1);
    const uint8_t lower = lower_bytes_[(std::bit_cast<uint32_t>(linear) - darkest_bits) >> shift];
    return static_cast<char>(lower + (linear >= ends_[lower] ? 1 : 0));
  }

 private:
  static constexpr uint32_t shift = 16;
  static constexpr auto darkest_bits = std::bit_cast<uint32_t>(0x1p-19F);

  std::array<float, 256> ends_{};
  std::array<uint8_t, ((std::bit_cast<uint32_t>(1.0F) - darkest_bits) >> shift) + 1> lower_bytes_{};
};

}  // namespace

float to_linear(float encoded, Transfer transfer) {
  if (transfer != Transfer::srgb) return transfer == Transfer::gamma2 ? square(encoded) : encoded;
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

std::string to_bytes(std::span<const Rgb> pixels, const Display& display) {
  constexpr Rgb brightest = Rgb::all(1e30F);  // Keeps the tone map away from infinity.
  const float gain = std::exp2(display.exposure);
  const Quantizer quantize(display.transfer);
  std::string bytes(3 * pixels.size(), 0);
  tbb::parallel_for(size_t{0}, pixels.size(), [&](size_t i) {
    Rgb color = lesser(gain * pixels[i], brightest);
    if (display.tone_map == ToneMap::neutral) color = neutral(color);
    std::ranges::copy(std::array{quantize(color.x), quantize(color.y), quantize(color.z)},
                      &bytes[3 * i]);
  });
  return bytes;
}

}  // namespace raykiln
