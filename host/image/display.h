#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "physics/film/tone_curve.h"
#include "raykiln/scene.h"

namespace raykiln {

enum class Transfer : uint8_t { srgb, gamma2, linear };

/// How linear radiance becomes bytes.
struct Display {
  Transfer transfer = Transfer::srgb;
  ToneMap tone_map = ToneMap::clamp;
  float exposure = 0;  ///< In stops.

  [[nodiscard]] ToneCurve curve() const;

  /// Checkpoints store this.
  [[nodiscard]] std::string text() const;
};

/// Three bytes for each pixel.
std::string to_bytes(std::span<const Rgb> pixels, const Display& display);

float to_linear(float encoded, Transfer transfer);
float from_linear(float linear, Transfer transfer);

}  // namespace raykiln
