#pragma once

#include <array>

#include "physics/sampling/hash.h"
#include "physics/texture/texture_point.h"
#include "physics/texture/textured_color.h"

namespace raykiln {

/// Perlin's gradient noise, within ±√3/2 and zero on the integer lattice. Its unit gradients come
/// from a hash, so it needs no tables.
RAYKILN_HD float perlin(Vec3 point) {
  const Vec3 cell{std::floor(point.x), std::floor(point.y), std::floor(point.z)};
  const Vec3 within = point - cell;
  const Vec3 fade = within * within * (Vec3::all(3) - 2 * within);
  // Beyond this, floats have no fractions, and the noise is zero whatever the gradients.
  const auto base =
      lesser(greater(cell, Vec3::all(-0x1p24F)), Vec3::all(0x1p24F)).as<int32_t>().as<uint32_t>();

  std::array<float, 8> terms{};
  for (uint32_t i = 0; i < 8; ++i) {
    const Vector3<uint32_t> corner{i & 1, i >> 1 & 1, i >> 2};
    const uint32_t bits = hash(dot(base + corner, {0x8da6b343U, 0xd8163841U, 0xcb1ab31fU}));
    const Vec3 gradient =
        Vector3<uint32_t>{bits & 1023, bits >> 10 & 1023, bits >> 22}.as<int32_t>().as<float>() -
        Vec3::all(511.5F);
    const Vec3 offset = corner.as<int32_t>().as<float>();
    const Vec3 weight = abs(Vec3::all(1) - offset - fade);
    terms[i] = weight.x * weight.y * weight.z * dot(gradient, within - offset) / length(gradient);
  }
  return ((terms[0] + terms[1]) + (terms[2] + terms[3])) +
         ((terms[4] + terms[5]) + (terms[6] + terms[7]));
}

/// The absolute value of the sum of seven octaves.
RAYKILN_HD float turbulence(Vec3 point) {
  float sum = 0;
  for (int octave = 0; octave < 7; ++octave) {
    const auto frequency = static_cast<float>(1 << octave);
    sum += perlin(frequency * point) / frequency;
  }
  return std::abs(sum);
}

enum class NoiseStyle : uint8_t { smooth, turbulence, marble };

struct NoiseTexture {
  Rgb color;
  float scale;
  NoiseStyle style;

  [[nodiscard]] RAYKILN_HD TexturedColor color_at_point(const TexturePoint& at,
                                                        const uint32_t* /*words*/) const {
    if (style == NoiseStyle::smooth) return {color * (0.5F + 0.5F * perlin(scale * at.point))};
    const bool marble = style == NoiseStyle::marble;
    const float swirl = turbulence(marble ? at.point : scale * at.point);
    return {color *
            (marble ? 0.5F + 0.5F * sin_pi((scale * at.point.z + 10 * swirl) * (1 / pi)) : swirl)};
  }
};

}  // namespace raykiln
