#include "host/image/display.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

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

/// Rounds to the nearest byte by searching among the linear values where the byte changes, which
/// is several times faster than raising every value to a power.
class Quantizer {
 public:
  explicit Quantizer(Transfer transfer) {
    for (size_t byte = 1; byte < starts_.size(); ++byte) {
      starts_[byte] = to_linear((static_cast<float>(byte) - 0.5F) / 255, transfer);
    }
  }

  char operator()(float linear) const {
    size_t byte = 0;
#pragma GCC unroll 8
    for (size_t step = 128; step > 0; step /= 2) {
      byte += static_cast<size_t>(linear >= starts_[byte + step]) * step;
    }
    return static_cast<char>(byte);
  }

 private:
  std::array<float, 256> starts_{};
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
