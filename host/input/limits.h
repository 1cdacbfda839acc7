#pragma once

#include <cstdint>

namespace raykiln::limits {

inline constexpr uint32_t side = 1'000'000;
inline constexpr uint32_t spp = (1U << 31) - 1;
inline constexpr uint32_t depth = 10'000;
inline constexpr uint32_t threads = 4096;
inline constexpr double seconds = 1e9;
inline constexpr uint32_t nesting = 64;
inline constexpr uint32_t placements = 10'000'000;
inline constexpr uint32_t movable_objects = 255;
inline constexpr uint32_t concave_corners = 16'384;

/// Further emitters still shine, but only scattering finds them.
inline constexpr uint32_t sampled_lights = 4'000'000;

/// Squares of lengths between these two, and their rounding errors, are normal floats.
inline constexpr double coordinate = 1e18;
inline constexpr double smallest_length = 1e-16;

inline constexpr double narrowest_vfov = 1e-9;
inline constexpr double widest_vfov = 179.999;

/// A group of samples this bright still has a finite float sum.
inline constexpr double radiance = 1e36;

}  // namespace raykiln::limits
