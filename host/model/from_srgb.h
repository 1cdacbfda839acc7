#pragma once

#include <algorithm>

#include "host/image/display.h"

namespace raykiln {

/// The linear colour that sRGB values stand for: from 0 to 1 or, if any is well past that, to 255.
inline Rgb from_srgb(Vec3d encoded) {
  if (std::max({encoded.x, encoded.y, encoded.z}) > 1.5) encoded = encoded / 255;
  const auto decode = [](double value) {
    return value > 0 ? to_linear(static_cast<float>(std::min(value, 1.0)), Transfer::srgb) : 0;
  };
  return {decode(encoded.x), decode(encoded.y), decode(encoded.z)};
}

}  // namespace raykiln
