#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "raykiln/portable.h"

// These avoid branches and library calls, so that the CPU back end's loops over paths vectorise
// and give the same bits as scalar code.

namespace raykiln {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// The largest relative error of one rounded float operation.
inline constexpr float roundoff = 0x1p-24F;

template <class T>
RAYKILN_HD constexpr T square(T x) {
  return x * x;
}

/// Unspecified if either argument is NaN, which lets each processor use its one instruction.
RAYKILN_HD inline float lesser(float a, float b) {
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return a < b ? a : b;
#endif
}

/// Unspecified if either argument is NaN, like `lesser`.
RAYKILN_HD inline float greater(float a, float b) {
#ifdef __CUDA_ARCH__
  return fmaxf(a, b);
#else
  return a > b ? a : b;
#endif
}

/// The root of a value that only rounding can have made negative.
RAYKILN_HD inline float safe_sqrt(float x) { return std::sqrt(greater(x, 0)); }

/// For x in [0, 1], to a relative error under 1e-6.
RAYKILN_HD inline float cube_root(float x) {
  // A third of the exponent, negated, is within 4% of x^(-1/3); Newton's method does the rest.
  const auto third = static_cast<int32_t>(static_cast<float>(std::bit_cast<int32_t>(x)) / 3);
  const auto refine = [x](float y) { return y * (4.0F / 3 - x * y * y * y * (1.0F / 3)); };
  const float inverse = refine(refine(refine(std::bit_cast<float>(0x54a232a3 - third))));
  return x * inverse * inverse;
}

/// For angles within π/4 of zero, where the Taylor series is exact to a float.
RAYKILN_HD inline float small_sin(float angle) {
  const float a2 = angle * angle;
  return angle +
         angle * a2 * (-1.0F / 6 + a2 * (1.0F / 120 + a2 * (-1.0F / 5040 + a2 * (1.0F / 362880))));
}

/// For angles within π/4 of zero, like `small_sin`.
RAYKILN_HD inline float small_cos(float angle) {
  const float a2 = angle * angle;
  return 1 + a2 * (-0.5F + a2 * (1.0F / 24 + a2 * (-1.0F / 720 + a2 * (1.0F / 40320))));
}

template <class T>
RAYKILN_HD constexpr T divide_rounding_up(T dividend, T divisor) {
  return (dividend + divisor - 1) / divisor;
}

}  // namespace raykiln
