#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <ostream>
#include <string>

#include "host/image/compare.h"
#include "host/input/error.h"

namespace raykiln {

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
  return out << fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

namespace test {

inline testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
  const Vec3 error = abs(actual - expected);
  if (error.x <= tolerance && error.y <= tolerance && error.z <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << actual << " is not within " << tolerance << " of " << expected;
}

/// Whether every pixel is near `expected(x, y)`.
template <class Expected>
testing::AssertionResult matches(const Image& image, Expected expected, float tolerance) {
  for (uint32_t y = 0; y < image.size.height; ++y) {
    for (uint32_t x = 0; x < image.size.width; ++x) {
      auto result = near(image.at(x, y), expected(x, y), tolerance);
      if (!result) return result << " at x " << x << ", y " << y;
    }
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult is_uniform(const Image& image, float grey, float tolerance = 0) {
  return matches(image, [grey](uint32_t, uint32_t) { return Rgb::all(grey); }, tolerance);
}

inline testing::AssertionResult same_pixels(const Image& a, const Image& b, float tolerance = 0) {
  if (a.size != b.size) return testing::AssertionFailure() << "the sizes differ";
  return matches(a, [&b](uint32_t x, uint32_t y) { return b.at(x, y); }, tolerance);
}

inline Difference measure_difference(const Image& a, const Image& b) {
  DifferenceMeter meter;
  meter.add(a.pixels, b.pixels);
  return meter.result();
}

inline Rgb mean_of(const Image& image) {
  Vec3d sum{};
  for (const Rgb pixel : image.pixels) sum += pixel.as<double>();
  return (sum / static_cast<double>(image.pixels.size())).as<float>();
}

/// The message of the `Failure` that `action` throws.
template <class Failure = InputError, class Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const Failure& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace test
}  // namespace raykiln
