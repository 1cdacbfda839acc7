#include "host/backend/reference.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

#include "host/backend/flatten.h"
#include "host/backend/host_backend.h"
#include "physics/transport/warp_scheduler.h"

namespace raykiln {
namespace {

/// A host thread as a warp of one lane.
struct LoneLane {
  static constexpr uint32_t size = 1;

  static uint32_t lane() { return 0; }
  static uint32_t lower_lanes() { return 0; }
  static uint32_t ballot(bool yes) { return yes ? 1 : 0; }
  static uint32_t active_lanes() { return 1; }
  static void sync() {}
  static uint32_t claim(uint32_t& counter, uint32_t count) {
    return std::atomic_ref(counter).fetch_add(count, std::memory_order_relaxed);
  }
  static void add(uint64_t& total, uint32_t count) {
    std::atomic_ref(total).fetch_add(count, std::memory_order_relaxed);
  }
};

/// Inlined whole, as on the GPU, so that the baseline for timings is a fair one.
template <class Tracer>
RAYKILN_OUT_OF_LINE void run_thread(Kernel kernel) {
  kernel.schedule.pool_size = LoneLane::size;
  PathPool<SlotFor<Tracer>> pool;
  WarpScheduler<Tracer, LoneLane>::run(kernel, {}, pool);
}

class ReferenceBackend final : public HostBackend {
 public:
  ReferenceBackend(std::shared_ptr<const HostScene> scene, const Tuning& tuning)
      : scene_(std::move(scene)), schedule_(tuning.schedule) {}

 private:
  Counters trace(const RenderConstants& constants, const Launch& launch,
                 std::span<GroupSum> sums) override {
    const StartPixel start{with_constants(view_of(*scene_), constants), launch};
    pixels_.resize(launch.turns);
    tbb::parallel_for(0U, launch.turns, [&](uint32_t turn) { pixels_[turn] = start(turn); });
    LaunchTally tally;
    run_on_host({start.scene, launch, schedule_, pixels_.data(), sums.data(), &tally});
    return tally.counters;
  }

  std::shared_ptr<const HostScene> scene_;
  KernelSchedule schedule_;
  std::vector<PixelState> pixels_;
};

}  // namespace

void run_on_host(const Kernel& kernel) {
  const uint32_t tracer = kernel.launch.pass == Pass::light ? kernel.scene.constants.tracer
                                                            : Tracers::tag_of<SurfaceTracer>();
  Tracers::visit(tracer, [&]<class Tracer>() {
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(),
                      [&](int /*thread*/) { run_thread<Tracer>(kernel); });
  });
}

DeviceScene build_on_reference(SceneDescription scene, const Tuning& tuning) {
  DeviceScene held{std::make_shared<BuiltScene>(flatten_for_kernel(std::move(scene), tuning))};
  held.backends.push_back(std::make_unique<ReferenceBackend>(held.built, tuning));
  return held;
}

}  // namespace raykiln
