#include <atomic>
#include <latch>

#include "host/device/device.h"
#include "host/input/limits.h"
#include "host/render/pace.h"
#include "tests/support/every_backend.h"
#include "tests/support/fake_backend.h"

namespace raykiln::test {
namespace {

Backends fake(LaunchSlots slots) { return only(std::make_unique<FakeBackend>(slots)); }

TEST(Schedule, EveryPixelLandsInItsPlaceOnce) {
  for (const Rect window :
       {Rect{3, 5, 257, 131}, Rect{0, 0, 1500, 1500}, Rect{0, 7, limits::side, 2}})
    EXPECT_TRUE(shows_coordinates(
        render_image(fake({.least = 100, .most = 70'000}), {window, 40}).image, window));
}

TEST(Schedule, CountersPassFourBillion) {
  for (const Job& job : {Job{{0, 0, 1024, 1024}, 4097}, Job{{0, 0, 1, 1}, limits::spp}}) {
    const auto [image, report] = render_image(fake({.least = 1 << 19, .most = 1 << 24}), job);
    EXPECT_EQ(report.paths, job.window.area() * job.spp);
    EXPECT_EQ(report.rays, 3 * report.paths);
    EXPECT_TRUE(shows_coordinates(image, job.window));
  }
}

TEST(Schedule, ATinyImageWithManySamplesStillFillsEveryDevice) {
  Film film({0, 0, 16, 16});
  film.begin({.goal = {1'000'000}});
  for (int worker = 0; worker < 4; ++worker) {
    const Task task = film.next_task({.slots = 1 << 19, .least = 1 << 19}, 4).value_or(Task{});
    EXPECT_EQ(task.order.span.pixels, 64);
    EXPECT_EQ((Launch{task.order.span, {0, task.order.goal.samples}}.slots()), 1 << 19);
  }
}

TEST(Schedule, AFastBackEndDoesNotWaitForASlowOne) {
  // The slow one's first launch lasts until the other has done nearly all the rest.
  const Rect window{0, 0, 300, 200};
  std::latch slow_has_begun(1);
  std::latch fast_is_ahead(1);
  std::once_flag begun;
  std::once_flag ahead;
  uint64_t fast_pixels = 0;
  Backends backends;
  backends.push_back(std::make_unique<FakeBackend>(LaunchSlots{50, 50}, [&](const Launch&) {
    std::call_once(begun, [&] { slow_has_begun.count_down(); });
    fast_is_ahead.wait();
  }));
  backends.push_back(
      std::make_unique<FakeBackend>(LaunchSlots{100, 1000}, [&](const Launch& launch) {
        slow_has_begun.wait();
        fast_pixels += launch.turns;
        if (fast_pixels > window.area() - 100)
          std::call_once(ahead, [&] { fast_is_ahead.count_down(); });
      }));
  EXPECT_TRUE(shows_coordinates(render_image(backends, {window, 16}).image, window));
  EXPECT_GT(fast_pixels, window.area() - 100);
  EXPECT_LT(fast_pixels, window.area());
}

TEST(Schedule, UnequalBackEndsPassSpansBetweenThem) {
  const Job job{{2, 1, 31, 9}, 20'001};
  Backends backends;
  for (const uint32_t most : {7U, 300U, 5000U})
    backends.push_back(std::make_unique<FakeBackend>(LaunchSlots{1, most}));
  const auto [image, report] = render_image(backends, job);
  EXPECT_TRUE(shows_coordinates(image, job.window));
  EXPECT_EQ(report.paths, job.window.area() * job.spp);
}

TEST(Schedule, ABackEndThatFailsEndsTheRenderWithItsMessage) {
  Backends backends = fake({10, 10});
  backends.push_back(std::make_unique<FakeBackend>(
      LaunchSlots{10, 10}, [](const Launch&) { throw MachineError("GPU 1 is lost"); }));
  EXPECT_EQ(
      error_from<MachineError>([&] { render_image(backends, {{0, 0, 100, 100}, limits::spp}); }),
      "GPU 1 is lost");
}

TEST(Schedule, WorkStaysNearWhatIsWrittenHoweverTallTheImage) {
  Film film({0, 0, limits::side, limits::side});
  film.begin({.goal = {1}});
  std::vector<Task> tasks;
  while (const auto task = film.next_task({.slots = 1 << 24, .least = 1}, 1))
    tasks.push_back(*task);
  ASSERT_EQ(tasks.size(), 4);
  film.complete({FilmSpan({0, max_span_pixels, 1, 1}), 0, {}});
  EXPECT_FALSE(film.next_task({1, 1}, 1));
  EXPECT_TRUE(film.take_next());
  EXPECT_TRUE(film.next_task({1, 1}, 1));
}

TEST(Schedule, PixelsPastFourBillionKeepTheirPlace) {
  Film film({10, 20, 100'000, 100'000});
  film.restore(FilmSpan({0, 9'000'000'007, 1, 1}));
  film.begin({.goal = {1}});
  film.take_next();
  const Pixel pixel = film.next_task({1, 1}, 1).value_or(Task{}).order.span.pixel(0);
  EXPECT_EQ(pixel.x, 17);
  EXPECT_EQ(pixel.y, 90'020);
}

TEST(Schedule, StripsGiveEachPixelOneTurn) {
  for (const uint32_t pixels : {1, 6, 7, 55, 56, 57, 130}) {
    const PixelSpan span{.left = 0, .width = 7, .top = 0, .skipped = 3, .pixels = pixels};
    std::set<uint32_t> indices;
    for (uint32_t turn = 0; turn < pixels; ++turn) indices.insert(span.index_of(turn));
    EXPECT_EQ(indices.size(), pixels);
    EXPECT_EQ(*indices.rbegin(), pixels - 1);
  }
}

TEST(Devices, RanksOnOneMachineDealOutItsGpus) {
  const Device all{Device::Kind::cuda, "cuda", "", {{0, "A"}, {1, "A"}, {2, "A"}, {5, "B"}}};
  EXPECT_EQ(all.share(0, 1).name, "cuda");
  EXPECT_EQ(all.share(0, 2).name, "cuda:0,2");
  EXPECT_EQ(all.share(0, 2).hardware, "2 x A");
  EXPECT_EQ(all.share(3, 4).name, "cuda:5");
  EXPECT_EQ(all.share(5, 8).name, "cuda:1");
  EXPECT_EQ(all.share(5, 8).kind_name(), "cuda");
}

TEST(Pace, SettlesOnATenthOfASecondAndFollowsASlowdown) {
  Pace pace({.least = 100, .most = 1 << 24});
  for (const double slots_per_second : {5e6, 2e4}) {
    for (int launch = 0; launch < 10; ++launch)
      pace.record(pace.work_size().slots, pace.work_size().slots / slots_per_second);
    EXPECT_NEAR(pace.work_size().slots, slots_per_second / 10, 2);
  }
}

}  // namespace
}  // namespace raykiln::test
