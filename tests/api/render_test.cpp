#include "raykiln/render.h"

#include <tbb/global_control.h>

#include <thread>

#include "host/image/image_file.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"
#include "tests/support/image_files.h"

namespace raykiln::test {
namespace {

/// The left pixel of two sees a glowing wall, and the right one the sky.
Scene half_a_wall(uint32_t spp) {
  Scene scene = Scene::parse(R"({"image": {"width": 2, "height": 1},
    "camera": {"from": [0, 0, 1], "at": [0, 0, 0], "projection": "orthographic", "view_height": 1},
    "background": {"type": "constant", "color": [0, 0, 1]}})",
                             {}, {.spp = spp});
  scene.add(Mesh{.positions = std::array<float, 9>{0, -9, 0, 0, 9, 0, -9, 0, 0},
                 .indices = std::array<uint32_t, 3>{0, 1, 2},
                 .material = R"({"type": "emissive", "radiance": [2, 1, 0]})"});
  return scene;
}

TEST(Library, RendersToABufferOrAFile) {
  const Scene scene = half_a_wall(4);
  EXPECT_THAT(render(scene).values, testing::ElementsAre(2, 1, 0, 0, 0, 1));
  const Picture picture =
      render(scene, {.device = "reference", .threads = 3, .layers = {.alpha = true}});
  EXPECT_THAT(picture.values, testing::ElementsAre(2, 1, 0, 1, 0, 0, 0, 0));
  EXPECT_EQ(picture.report.hardware, "3 threads, scalar");

  const TemporaryFolder folder;
  EXPECT_EQ(render(scene, {folder / "a.exr"}, {.crop = Rect{1, 0, 1, 1}}).paths, 4);
  EXPECT_TRUE(same_pixels(read_image(folder / "a.exr"), {{1, 1}, {{0, 0, 1}}}));
}

TEST(Library, ReportsProgressAndCancelsOnTheCallersThread) {
  const TemporaryFolder folder;
  std::vector<double> shares;
  const RenderOptions options{
      .on_progress =
          [&, caller = std::this_thread::get_id()](const Progress& progress) {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            shares.push_back(progress.done);
          },
      .is_cancelled = [&] { return shares.size() == 2; }};
  EXPECT_THAT([&] { render(half_a_wall(2'000'000'000), {folder / "a.png"}, options); },
              testing::Throws<Error>(testing::Property(&Error::cause, Error::Cause::cancelled)));
  ASSERT_EQ(shares.size(), 2);
  EXPECT_GT(shares[0], 0);
  EXPECT_GE(shares[1], shares[0]);
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.png.checkpoint"));
}

TEST(Library, EndsItsProgressAtOneAndPassesOnWhatACallbackThrows) {
  Progress last{};
  render(half_a_wall(3), {.on_progress = [&](const Progress& progress) { last = progress; }});
  EXPECT_EQ(last.done, 1);
  EXPECT_EQ(last.seconds_left, 0);
  const auto fail = [](const Progress& /*progress*/) { throw std::out_of_range("mine"); };
  EXPECT_THROW(render(half_a_wall(3), {.on_progress = fail}), std::out_of_range);
}

TEST(Library, SavesItsWorkWhateverACallbackThrows) {
  const auto throwing = [](auto exception) {
    const TemporaryFolder folder;
    const auto fail = [&](const Progress& /*progress*/) { throw exception; };
    EXPECT_THROW(render(half_a_wall(2'000'000'000), {folder / "a.png"}, {.on_progress = fail}),
                 decltype(exception));
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.png.checkpoint"));
  };
  throwing(7);
  throwing(std::bad_alloc());
  throwing(std::system_error(std::make_error_code(std::errc::io_error)));
}

TEST(Library, TheFileStandsOnceProgressReachesOne) {
  const TemporaryFolder folder;
  bool stands = false;
  render(half_a_wall(3), {folder / "a.png"}, {.on_progress = [&](const Progress& progress) {
           if (progress.done == 1) stands = std::filesystem::exists(folder / "a.png");
         }});
  EXPECT_TRUE(stands);
}

TEST(Library, ThreadsDoNotHoldBackTheRestOfTheProcess) {
  const auto allowed = [] {
    return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  };
  size_t during = 0;
  render(half_a_wall(1),
         {.threads = 1, .on_progress = [&](const Progress& /*progress*/) { during = allowed(); }});
  EXPECT_EQ(during, allowed());
}

TEST(Library, ATimeLimitCountsWhatWasSpentBefore) {
  EXPECT_EQ(render(half_a_wall(1), {.time_limit = TimeLimit{1e6, 4096}}).report.spp, 4096);
  EXPECT_LE(render(half_a_wall(1), {.time_limit = TimeLimit{1e6, 4096, 1e6}}).report.spp, 16);
}

TEST(Library, RefusesASceneThatWasMovedFrom) {
  Scene scene = half_a_wall(1);
  render(std::move(scene));
  // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  EXPECT_THROW(render(scene), Error);
  EXPECT_THROW(scene.add(Mesh{}), Error);
  // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
}

TEST(Library, RefusesOptionsPastTheLimits) {
  for (const RenderOptions& options :
       {RenderOptions{.device = "tpu"}, RenderOptions{.threads = 5000},
        RenderOptions{.crop = Rect{~0U, 0, 2, 1}}, RenderOptions{.crop = Rect{0, 0, 0, 1}},
        RenderOptions{.time_limit = TimeLimit{std::nan("")}},
        RenderOptions{.time_limit = TimeLimit{1, 0}}}) {
    EXPECT_THAT([&] { render(half_a_wall(1), options); },
                testing::Throws<Error>(testing::Property(&Error::cause, Error::Cause::input)));
  }
}

}  // namespace
}  // namespace raykiln::test
