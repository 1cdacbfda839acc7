#pragma once

#include <bit>
#include <cstdint>

#include "physics/math/scalar.h"

// Elementary functions without branches or library calls, so that the CPU back end's loops over
// paths vectorise and give the same bits as scalar code.

namespace raykiln {

/// For x in [0, 1], to a relative error under 1e-6.
RAYKILN_HD float cube_root(float x) {
  // A third of the exponent, negated, is within 4% of x^(-1/3); Newton's method does the rest.
  const auto third = static_cast<int32_t>(static_cast<float>(std::bit_cast<int32_t>(x)) / 3);
  const auto refine = [x](float y) { return y * (4.0F / 3 - x * y * y * y * (1.0F / 3)); };
  const float inverse = refine(refine(refine(std::bit_cast<float>(0x54a232a3 - third))));
  return x * inverse * inverse;
}

/// For angles within π/4 of zero, where the Taylor series is exact to a float.
RAYKILN_HD float small_sin(float angle) {
  const float a2 = angle * angle;
  return angle +
         angle * a2 * (-1.0F / 6 + a2 * (1.0F / 120 + a2 * (-1.0F / 5040 + a2 * (1.0F / 362880))));
}

/// For angles within π/4 of zero, like `small_sin`.
RAYKILN_HD float small_cos(float angle) {
  const float a2 = angle * angle;
  return 1 + a2 * (-0.5F + a2 * (1.0F / 24 + a2 * (-1.0F / 720 + a2 * (1.0F / 40320))));
}

/// The angle of (x, y) in [-π, π], as atan2 gives it.
RAYKILN_HD float angle_of(float y, float x) {
  const float low = lesser(std::abs(x), std::abs(y));
  const float high = greater(greater(std::abs(x), std::abs(y)), 1e-37F);
  // Measured from the diagonal where that is nearer, the tangent is at most tan(π/8).
  const bool diagonal = low > 0.41421356F * high;
  const float t = (diagonal ? low - high : low) / (diagonal ? low + high : high);
  const float t2 = t * t;
  const float series = -0.33332949F + t2 * (0.19977711F + t2 * (-0.13877686F + t2 * 0.08053744F));
  const float in_octant = (diagonal ? pi / 4 : 0) + (t + t * t2 * series);
  const float in_quadrant = std::abs(y) > std::abs(x) ? pi / 2 - in_octant : in_octant;
  return std::copysign(x < 0 ? pi - in_quadrant : in_quadrant, y);
}

/// For positive normal floats.
RAYKILN_HD float natural_log(float x) {
  // x = m · 2^e with m within a factor √2 of 1, where the series of 2·atanh converges quickly.
  const auto bits = std::bit_cast<int32_t>(x);
  const int32_t exponent = (bits - std::bit_cast<int32_t>(0.70710678F)) >> 23;
  const auto m = std::bit_cast<float>(bits - exponent * (1 << 23));
  const float s = (m - 1) / (m + 1);
  const float s2 = s * s;
  return static_cast<float>(exponent) * std::numbers::ln2_v<float> +
         s * (2 + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7))));
}

/// For x in [0, 1] and exponents from 0 up. What would be under 1e-20 is zero, so that it never
/// becomes a slow denormal.
RAYKILN_HD float unit_power(float x, float exponent) {
  const float log = -lesser(std::abs(exponent * natural_log(x + 1e-37F)), 50);
  // e^log = 2^whole · e^rest, with the rest small enough for a short series.
  const auto whole = static_cast<int32_t>(log * std::numbers::log2e_v<float> - 0.5F);
  const float r = log - static_cast<float>(whole) * std::numbers::ln2_v<float>;
  const float series =
      1 + r * (1 + r * (1.0F / 2 +
                        r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720))))));
  return greater(series * std::bit_cast<float>((whole + 127) << 23) - 1e-20F, 0);
}

}  // namespace raykiln
