#pragma once

#include <algorithm>

#include "host/image/display.h"

namespace raykiln {

/// The linear colour that sRGB values from 0 to 1 stand for.
inline Rgb from_srgb(Vec3d encoded) {
  const auto decode = [](double value) {
    return value > 0 ? to_linear(static_cast<float>(std::min(value, 1.0)), Transfer::srgb) : 0;
  };
  return {decode(encoded.x), decode(encoded.y), decode(encoded.z)};
}

}  // namespace raykiln
