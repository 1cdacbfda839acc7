#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "host/backend/host_backend.h"
#include "host/image/image.h"
#include "raykiln/rect.h"
#include "tests/support/assertions.h"

namespace raykiln::test {

/// Traces nothing, and checks the back ends' contract. Each sample is its pixel's x and y, and 1.
class FakeBackend final : public HostBackend {
 public:
  /// `on_launch` may count, wait or throw.
  explicit FakeBackend(
      LaunchSlots slots, std::function<void(const Launch&)> on_launch = [](const Launch&) {})
      : slots_(slots), on_launch_(std::move(on_launch)) {}

  [[nodiscard]] LaunchSlots launch_slots() const override { return slots_; }

 private:
  Counters trace(const RenderConstants& /*constants*/, const Launch& launch,
                 std::span<GroupSum> sums) override {
    const auto [begin, end] = launch.samples;
    EXPECT_LE(launch.turns, max_span_pixels);
    EXPECT_LE(uint64_t{launch.turns} * launch.groups(), slots_.most);
    EXPECT_LT(begin, end);
    on_launch_(launch);
    for (uint32_t group = 0; group < launch.groups(); ++group) {
      const uint32_t samples = std::min(end - begin - group * samples_per_group, samples_per_group);
      for (uint32_t turn = 0; turn < launch.turns; ++turn) {
        GroupSum& sum = sums[launch.slot(turn, group)];
        if (!launch.continues_a_group()) sum = {};
        const Pixel pixel = launch.pixel_at(turn);
        sum.add_sample(
            static_cast<float>(samples) * Vector3<uint32_t>{pixel.x, pixel.y, 1}.as<float>(), 0);
      }
    }
    return {.rays = uint64_t{3} * launch.turns * (end - begin)};
  }

  LaunchSlots slots_;
  std::function<void(const Launch&)> on_launch_;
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
