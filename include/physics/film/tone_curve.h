#pragma once

#include <array>
#include <bit>

#include "physics/math/vector.h"

namespace raykiln {

/// The Khronos PBR Neutral tone mapper: true colours up to a knee, then a roll-off towards white.
RAYKILN_HD Rgb neutral_tone_map(Rgb color) {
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

/// Takes linear radiance to bytes, through an exposure, a tone map and a transfer function.
struct ToneCurve {
  static constexpr uint32_t bucket_shift = 16;
  static constexpr uint32_t darkest_bits = (127 - 19) << 23;  ///< Of the float 2^-19.
  static constexpr uint32_t buckets = (19 << 23 >> bucket_shift) + 1;

  float gain;
  bool is_neutral;
  std::array<float, 256> ends;  ///< The least linear value that rounds above each byte.
  std::array<uint8_t, buckets> lower_bytes;

  /// Still linear, and not yet clamped.
  [[nodiscard]] RAYKILN_HD Rgb tone_mapped(Rgb radiance) const {
    const Rgb exposed = lesser(gain * radiance, Rgb::all(1e30F));  // Short of infinity.
    return is_neutral ? neutral_tone_map(exposed) : exposed;
  }

  /// Rounds to the nearest byte with no power: a value's exponent and first seven digits leave only
  /// two bytes to choose between, on any of the transfer functions.
  [[nodiscard]] RAYKILN_HD char quantized(float linear) const {
    linear = clamp(linear, 0x1p-19F, 1);
    const uint8_t lower =
        lower_bytes[(std::bit_cast<uint32_t>(linear) - darkest_bits) >> bucket_shift];
    return static_cast<char>(lower + (linear >= ends[lower] ? 1 : 0));
  }

  RAYKILN_HD void encode(Rgb radiance, char* bytes) const {
    const Rgb color = tone_mapped(radiance);
    bytes[0] = quantized(color.x);
    bytes[1] = quantized(color.y);
    bytes[2] = quantized(color.z);
  }
};

}  // namespace raykiln
