#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "host/backend/backend.h"
#include "host/image/image.h"
#include "raykiln/rect.h"
#include "tests/support/assertions.h"

namespace raykiln::test {

/// Traces nothing, and checks the back ends' contract. Each sample is its pixel's x and y, and 1.
class FakeBackend final : public Backend {
 public:
  /// `on_launch` may count, wait or throw.
  explicit FakeBackend(
      LaunchSlots slots, std::function<void(const Launch&)> on_launch = [](const Launch&) {})
      : slots_(slots), on_launch_(std::move(on_launch)) {}

  [[nodiscard]] LaunchSlots launch_slots() const override { return slots_; }

  Counters trace(const Launch& launch, std::span<const PixelSum> earlier) override {
    const auto [begin, end] = launch.samples;
    EXPECT_LE(launch.tile.pixels, max_tile_pixels);
    EXPECT_LE(uint64_t{launch.tile.pixels} * launch.groups(), slots_.most);
    EXPECT_EQ(begin % samples_per_group, 0);
    EXPECT_LT(begin, end);
    EXPECT_EQ(earlier.size(), begin > 0 ? launch.tile.pixels : 0);
    on_launch_(launch);
    samples_ = end;
    sums_.assign(earlier.begin(), earlier.end());
    sums_.resize(launch.tile.pixels);
    for (uint32_t i = 0; i < launch.tile.pixels; ++i) {
      const Pixel pixel = launch.tile.pixel(i);
      sums_[i].radiance +=
          static_cast<double>(end - begin) * Vector3<uint32_t>{pixel.x, pixel.y, 1}.as<double>();
    }
    return {.rays = uint64_t{3} * launch.tile.pixels * (end - begin)};
  }

  void read_sums(std::span<PixelSum> sums) override { std::ranges::copy(sums_, sums.begin()); }

  void read_means(std::span<Rgb> means) override {
    for (size_t i = 0; i < means.size(); ++i) means[i] = sums_[i].mean(samples_);
  }

 private:
  LaunchSlots slots_;
  std::function<void(const Launch&)> on_launch_;
  std::vector<PixelSum> sums_;
  uint32_t samples_ = 0;
};

/// Whether each pixel is in its place, and got each of a `FakeBackend`'s samples once.
inline testing::AssertionResult shows_coordinates(const Image& image, Rect window) {
  return matches(
      image,
      [&](uint32_t x, uint32_t y) {
        return Vector3<uint32_t>{window.x + x, window.y + y, 1}.as<float>();
      },
      0);
}

}  // namespace raykiln::test
