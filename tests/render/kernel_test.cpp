#include <atomic>
#include <barrier>
#include <thread>

#include "host/backend/flatten.h"
#include "host/backend/reference.h"
#include "physics/transport/warp_scheduler.h"
#include "tests/support/every_backend.h"
#include "tests/support/files.h"

namespace raykiln::test {
namespace {

/// A lane of a small warp of real threads. One that missed a vote would leave the others waiting.
class ThreadLane {
 public:
  static constexpr uint32_t size = 3;

  struct Shared {
    std::barrier<> barrier{size};
    std::array<uint32_t, size> words{};
  };

  ThreadLane(Shared& shared, uint32_t lane) : shared_(&shared), lane_(lane) {}

  [[nodiscard]] uint32_t lane() const { return lane_; }
  [[nodiscard]] uint32_t lower_lanes() const { return (1U << lane_) - 1; }
  [[nodiscard]] uint32_t active_lanes() const { return 1U << lane_; }
  [[nodiscard]] uint32_t ballot(bool yes) const { return sum(yes ? 1U << lane_ : 0); }
  void sync() const { shared_->barrier.arrive_and_wait(); }
  uint32_t claim(uint32_t& counter, uint32_t count) const {
    return sum(lane_ == 0 ? std::exchange(counter, counter + count) : 0);
  }
  static void add(uint64_t& total, uint32_t count) { std::atomic_ref(total) += count; }

 private:
  [[nodiscard]] uint32_t sum(uint32_t word) const {
    shared_->words[lane_] = word;
    sync();
    const uint32_t total = shared_->words[0] + shared_->words[1] + shared_->words[2];
    sync();
    return total;
  }

  Shared* shared_;
  uint32_t lane_;
};

TEST(Kernel, LanesThatShareAPoolGiveTheSumsOfALoneLane) {
  using Tracer = PathTracer<MeshFeatures>;
  SceneDescription description = read_scene(scenes_folder() / "mesh.json");
  description.image.size = {16, 9};
  const BuiltScene scene = flatten_for_kernel(description);
  const Launch launch{{.left = 4, .width = 7, .top = 4, .skipped = 0, .pixels = 7}, {0, 20}};
  std::vector<PixelState> pixels(launch.turns);
  for (uint32_t turn = 0; turn < pixels.size(); ++turn)
    pixels[turn] = StartPixel{view_of(scene), launch}(turn);
  std::vector<GroupSum> expected(launch.slots());
  LaunchTally alone;
  run_on_host({view_of(scene), launch, {}, pixels.data(), expected.data(), &alone});

  for (const KernelSchedule schedule : {KernelSchedule{1, 1, 3}, {2, 32, 5}, {4, 12, 40}}) {
    std::vector<GroupSum> sums(launch.slots());
    LaunchTally tally;
    const Kernel kernel{view_of(scene), launch, schedule, pixels.data(), sums.data(), &tally};
    ThreadLane::Shared shared;
    PathPool<SlotFor<Tracer>> pool{};
    std::vector<std::jthread> lanes;
    lanes.reserve(ThreadLane::size);
    for (uint32_t lane = 0; lane < ThreadLane::size; ++lane)
      lanes.emplace_back(
          [&, lane] { WarpScheduler<Tracer, ThreadLane>::run(kernel, {shared, lane}, pool); });
    lanes.clear();
    EXPECT_TRUE(std::ranges::equal(sums, expected, {}, &GroupSum::radiance, &GroupSum::radiance));
    EXPECT_EQ(tally.counters.rays, alone.counters.rays);
  }
}

TEST(Kernel, EachSceneGetsTheSmallestThatHoldsIt) {
  const auto tracer_of = [](const std::filesystem::path& path) {
    return flatten_for_kernel(read_scene(path)).constants.tracer;
  };
  EXPECT_EQ(tracer_of(scenes_folder() / "weekend.json"),
            Tracers::tag_of<PathTracer<SphereFeatures>>());
  EXPECT_EQ(tracer_of(scenes_folder() / "galaxy.ply"),
            Tracers::tag_of<PathTracer<ParticleFeatures>>());
  EXPECT_EQ(tracer_of(scenes_folder() / "cornell.json"),
            Tracers::tag_of<PathTracer<PlainFeatures>>());
  EXPECT_EQ(tracer_of(scenes_folder() / "knot.ply"), Tracers::tag_of<PathTracer<MeshFeatures>>());
  EXPECT_EQ(tracer_of(scenes_folder() / "mesh.json"), Tracers::tag_of<PathTracer<MeshFeatures>>());
  EXPECT_EQ(tracer_of(scenes_folder() / "perlin_spheres.json"),
            Tracers::tag_of<PathTracer<AllFeatures>>());
  EXPECT_EQ(tracer_of(scenes_folder() / "cornell_glass.json"),
            Tracers::tag_of<PathTracer<PlainFeatures>>());
  EXPECT_EQ(tracer_of(scenes_folder() / "window.json"),
            Tracers::tag_of<PathTracer<GlassFeatures>>());
  EXPECT_EQ(tracer_of(scenes_folder() / "whitted.json"), Tracers::tag_of<WhittedTracer>());
}

}  // namespace
}  // namespace raykiln::test
