#include "tests/support/every_backend.h"
#include "tests/support/fake_backend.h"
#include "tests/support/files.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

class Checkpoints : public testing::Test {
 protected:
  struct Attempt {
    Image image;
    Report report;
    std::string error;
  };

  /// The back end fails at the launch with this number.
  Attempt attempt(const Job& job, LaunchSlots slots, int fatal_launch = -1,
                  const RenderOptions& options = {}) {
    Attempt result{{{job.window.width, job.window.height}, std::vector<Rgb>(job.window.area())}};
    scene_.image.spp = job.spp;
    const Backends backends = only(std::make_unique<FakeBackend>(slots, [&](const Launch& launch) {
      if (launch.span.row_step == 1 && fatal_launch-- == 0) throw MachineError("lost");
    }));
    try {
      Checkpoint checkpoint({folder_ / "a.pfm"}, {scene_, job.window, options, {}, device_}, {});
      Destination destination = Destination::in_memory(result.image.pixels.data());
      destination.checkpoint = &checkpoint;
      destination.checkpoint_every = interval_;
      WorkerPool pool(backends);
      Render(pool, job.whole(), destination, options).run(result.report);
    } catch (const Error& error) {
      result.error = error.what();
    }
    return result;
  }

  [[nodiscard]] std::string saved() const { return folder_.read("a.pfm.checkpoint"); }
  void plant(std::string_view bytes) const { folder_.write("a.pfm.checkpoint", bytes); }
  void save_always() { interval_ = 0; }
  SceneDescription& scene() { return scene_; }

  void use_device(std::string name) { device_ = std::move(name); }

  /// Each pixel takes two launches.
  static constexpr Job long_job{{1, 2, 3, 2}, 40};
  static constexpr LaunchSlots two_groups{2, 2};

 private:
  TemporaryFolder folder_;
  SceneDescription scene_;
  std::string device_ = "cpu";
  double interval_ = 1e9;
};

TEST_F(Checkpoints, AFailureLosesNothingThatWasDone) {
  EXPECT_EQ(attempt(long_job, two_groups, 5).error, "lost");
  const Attempt resumed = attempt(long_job, {100, 100});
  EXPECT_TRUE(resumed.report.resumed);
  EXPECT_EQ(resumed.report.paths, 6 * 40 - 2 * 40 - 32);
  EXPECT_TRUE(shows_coordinates(resumed.image, long_job.window));
}

TEST_F(Checkpoints, ASmallerDeviceSplitsAnOpenSpan) {
  const Job job{{0, 0, 7, 3}, 10'000};
  EXPECT_EQ(attempt(job, {4000, 4000}, 1).error, "lost");
  EXPECT_EQ(attempt(job, {600, 600}, 3).error, "lost");
  const Attempt resumed = attempt(job, {300, 300});
  EXPECT_LT(resumed.report.paths, 21 * 10'000 - 15 * 4096);
  EXPECT_TRUE(shows_coordinates(resumed.image, job.window));
}

TEST_F(Checkpoints, OneTornOrDamagedAnywhereResumesFromItsLastWholePart) {
  attempt(long_job, two_groups, 7);
  const std::string whole = saved();
  uint64_t paths = uint64_t{6} * 40;
  for (size_t length = 0; length <= whole.size(); length += 3) {
    plant(whole.substr(0, length));
    const Attempt resumed = attempt(long_job, {100, 100});
    ASSERT_TRUE(shows_coordinates(resumed.image, long_job.window)) << length << resumed.error;
    ASSERT_LE(resumed.report.paths, std::exchange(paths, resumed.report.paths));

    if (length <= whole.find('\n') || length == whole.size()) continue;
    std::string damaged = whole;
    damaged[length] ^= 0x10;
    plant(damaged);
    const Attempt mended = attempt(long_job, {100, 100});
    if (mended.error.ends_with("its start is damaged. Pass --restart to discard it")) {
      ASSERT_FALSE(resumed.report.resumed);
      continue;
    }
    ASSERT_TRUE(shows_coordinates(mended.image, long_job.window)) << length << mended.error;
    ASSERT_EQ(mended.report.paths, resumed.report.paths);
  }
  EXPECT_LE(paths, 3 * 40);
}

TEST_F(Checkpoints, WhatFollowsATearIsNotLost) {
  attempt(long_job, two_groups, 2);
  plant(saved() + "torn");
  attempt(long_job, two_groups, 4);
  EXPECT_EQ(attempt(long_job, two_groups).report.paths, 3 * 40);
}

TEST_F(Checkpoints, SavingAddsOnlyTheNewWork) {
  const Job job{{0, 0, 1000, 1000}, 16};
  save_always();
  attempt(job, {1000, 1000}, 20);
  const std::string first = saved();
  attempt(job, {1000, 1000}, 2);
  EXPECT_THAT(saved(), testing::StartsWith(first));
  EXPECT_NEAR(static_cast<double>(saved().size() - first.size()), 2000 * sizeof(Rgb), 1000);
}

TEST_F(Checkpoints, ForeignOnesAreRefusedAndKept) {
  attempt(long_job, two_groups, 3);
  const std::string ours = saved();
  scene().image.seed = 7;
  EXPECT_THAT(attempt({long_job.window, 41}, two_groups).error,
              testing::EndsWith(
                  "it was made with spp 40, not 41; seed 0, not 7. Pass --restart to discard it"));
  EXPECT_EQ(saved(), ours);
  plant("my notes");
  EXPECT_THAT(attempt(long_job, two_groups).error, HasSubstr("it is not a raykiln checkpoint"));
  plant("raykiln checkpoint 12\n");
  EXPECT_THAT(attempt(long_job, two_groups).error, HasSubstr("a newer raykiln made it"));
}

TEST_F(Checkpoints, OneFromAGpuWaitsForAGpu) {
  use_device("cuda");
  attempt(long_job, two_groups, 3);
  use_device("cpu");
  EXPECT_THAT(attempt(long_job, two_groups).error, HasSubstr("run this again when one is free"));
}

TEST_F(Checkpoints, TheUsualCapUnderNoiseIsNotTheDefaultCount) {
  const auto fingerprint = [this] {
    return Fingerprint(scene(), long_job.window, {.noise = 0.01}, {.is_adaptive = true}, "cpu");
  };
  const std::string with_no_spp = fingerprint().text();
  scene().image.spp_was_given = true;
  EXPECT_EQ(fingerprint().differences_of(with_no_spp), "spp unset, not 64");
}

TEST_F(Checkpoints, ALargeImageKeepsTheCountThatItsTimeLimitChose) {
  const Job job{{0, 0, 4097, 4096}, 1};
  RenderOptions options{.time_limit = TimeLimit{1e6, 5}};
  EXPECT_EQ(attempt(job, {1000, 1000}, 1, options).error, "lost");
  options.time_limit->spent = 2e6;
  std::string news;
  options.on_message = [&](std::string_view message) { news += message; };
  attempt(job, {1000, 1000}, 1, options);
  EXPECT_THAT(news, HasSubstr("to 5 spp"));
}

// Users' stored checkpoints must open in every later release. Never make this file again.
TEST_F(Checkpoints, FormatOneStillResumes) {
  plant(read_file(reference_folder() / "format1.checkpoint"));
  const Attempt resumed = attempt(long_job, two_groups);
  EXPECT_EQ(resumed.report.paths, 6 * 40 - 2 * 40 - 32);
  EXPECT_TRUE(shows_coordinates(resumed.image, long_job.window));
}

}  // namespace
}  // namespace raykiln::test
