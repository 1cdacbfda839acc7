#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "physics/portable.h"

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
RAYKILN_HD float lesser(float a, float b) {
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return a < b ? a : b;
#endif
}

/// Unspecified if either argument is NaN, like `lesser`.
RAYKILN_HD float greater(float a, float b) {
#ifdef __CUDA_ARCH__
  return fmaxf(a, b);
#else
  return a > b ? a : b;
#endif
}

/// The root of a value that only rounding can have made negative.
RAYKILN_HD float safe_sqrt(float x) { return std::sqrt(greater(x, 0)); }

/// Of π times x. A GPU's plain sine and cosine bring a slow path with doubles and local memory.
RAYKILN_HD float sin_pi(float x) {
#ifdef __CUDA_ARCH__
  return sinpif(x);
#else
  return std::sin(pi * x);
#endif
}

RAYKILN_HD float cos_pi(float x) {
#ifdef __CUDA_ARCH__
  return cospif(x);
#else
  return std::cos(pi * x);
#endif
}

// Unlike && and ||, these never become branches.
// NOLINTBEGIN(readability-implicit-bool-conversion)
RAYKILN_HD bool both(bool a, bool b) { return a & b; }
RAYKILN_HD bool either(bool a, bool b) { return a | b; }
// NOLINTEND(readability-implicit-bool-conversion)

RAYKILN_HD float clamp(float x, float low, float high) { return lesser(greater(x, low), high); }

/// Exactly `from` where the two are equal.
template <class T>
RAYKILN_HD T lerp(T from, T to, float share) {
  return from + share * (to - from);
}

template <class T>
RAYKILN_HD constexpr T divide_rounding_up(T dividend, T divisor) {
  return (dividend + divisor - 1) / divisor;
}

}  // namespace raykiln
