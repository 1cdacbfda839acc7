#pragma once

#include "physics/math/vector.h"

namespace raykiln {

/// A colour in [0, 1] as three 10-bit square roots, which is finer than 8-bit sRGB.
struct PackedColor {
  uint32_t bits;

  RAYKILN_HD static PackedColor of(Rgb color) {
    const auto code = [](float value) {
      return static_cast<uint32_t>(std::rint(std::sqrt(clamp(value, 0, 1)) * 1023));
    };
    return {code(color.x) | code(color.y) << 10 | code(color.z) << 20};
  }

  RAYKILN_HD static constexpr PackedColor white() { return {(1U << 30) - 1}; }

  [[nodiscard]] RAYKILN_HD Rgb unpack() const {
    const Vec3 codes =
        Vector3<uint32_t>{bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023}.as<float>();
    return lesser(codes * codes * (1.0000001F / (1023 * 1023)), Rgb::all(1));
  }
};

}  // namespace raykiln
