#include "host/render/pace.h"
#include "host/render/render.h"
#include "host/scene/limits.h"
#include "tests/support/assertions.h"

namespace raykiln::test {
namespace {

/// Traces nothing, checks the back ends' contract, and resolves each pixel to its coordinates.
class ContractChecker final : public Backend {
 public:
  explicit ContractChecker(LaunchSlots slots) : slots_(slots) {}

  [[nodiscard]] LaunchSlots launch_slots() const override { return slots_; }

  void start_tile(Rect tile) override {
    EXPECT_LE(tile.area(), max_tile_pixels);
    tile_ = tile;
    next_sample_ = 0;
  }

  Counters add_samples(SampleRange samples) override {
    EXPECT_EQ(samples.begin, std::exchange(next_sample_, samples.end));
    EXPECT_EQ(samples.begin % samples_per_group, 0);
    const uint64_t slots = tile_.area() * Launch{tile_, samples}.groups();
    EXPECT_LE(slots, slots_.most);
    largest_launch_ = std::max(largest_launch_, slots);
    return {.rays = 3 * tile_.area() * samples.size()};
  }

  void resolve(uint32_t samples, std::span<Rgb> means) override {
    EXPECT_EQ(samples, next_sample_);
    ASSERT_EQ(means.size(), tile_.area());
    for (uint32_t i = 0; i < means.size(); ++i) {
      const Pixel pixel = Launch{tile_, {}}.pixel(i);
      means[i] = Vector3<uint32_t>{pixel.x, pixel.y, 0}.as<float>();
    }
  }

  [[nodiscard]] uint64_t largest_launch() const { return largest_launch_; }

 private:
  LaunchSlots slots_;
  Rect tile_{};
  uint32_t next_sample_ = 0;
  uint64_t largest_launch_ = 0;
};

TEST(Schedule, EveryPixelLandsInItsPlaceOnce) {
  for (const Rect window :
       {Rect{3, 5, 257, 131}, Rect{0, 0, 1500, 1500}, Rect{0, 7, limits::side, 2}}) {
    ContractChecker backend({.least = 100, .most = 70'000});
    const auto coordinates = [&](uint32_t x, uint32_t y) {
      return Vector3<uint32_t>{window.x + x, window.y + y, 0}.as<float>();
    };
    EXPECT_TRUE(matches(render_image(backend, {window, 40}).image, coordinates, 0));
  }
}

TEST(Schedule, CountersPassFourBillion) {
  for (const RenderJob job :
       {RenderJob{{0, 0, 1024, 1024}, 4095}, RenderJob{{0, 0, 1024, 1024}, 4096},
        RenderJob{{0, 0, 3, 2}, limits::spp}}) {
    ContractChecker backend({.least = 1 << 19, .most = 1 << 24});
    const RenderTotals totals = render_image(backend, job).totals;
    EXPECT_EQ(totals.paths, job.window.area() * job.spp);
    EXPECT_EQ(totals.counters.rays, 3 * totals.paths);
  }
}

TEST(Schedule, ATinyImageWithManySamplesStillFillsTheDevice) {
  ContractChecker backend({.least = 1 << 19, .most = 1 << 19});
  render_image(backend, {{0, 0, 16, 16}, 1'000'000});
  EXPECT_EQ(backend.largest_launch(), 1 << 19);
}

TEST(Pace, SettlesOnATenthOfASecondAndFollowsASlowdown) {
  Pace pace({.least = 100, .most = 1 << 24});
  for (const double slots_per_second : {5e6, 2e4}) {
    for (int launch = 0; launch < 10; ++launch)
      pace.record(pace.slots(), pace.slots() / slots_per_second);
    EXPECT_NEAR(pace.slots(), slots_per_second / 10, 2);
  }
}

}  // namespace
}  // namespace raykiln::test
