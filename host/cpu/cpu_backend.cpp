#include "host/cpu/cpu_backend.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>
#include <tbb/task_arena.h>

#include <cstdlib>
#include <functional>
#include <map>

#include "host/backend/flatten.h"
#include "host/backend/host_backend.h"
#include "host/input/text.h"

// Highway compiles the rest of this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/cpu/cpu_backend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "host/cpu/path_bounce-inl.h"
#include "host/cpu/wavefront-inl.h"
#include "host/cpu/whitted_bounce-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {
namespace {

/// Batches lie group after group. Taking one from each group in turn keeps a thread on the same
/// pixels, while their part of the scene is in its cache.
struct BatchOrder {
  uint32_t batches, runs;

  BatchOrder(uint32_t count, uint32_t groups) : batches(count), runs(std::min(groups, count)) {}

  [[nodiscard]] uint32_t turns() const { return divide_rounding_up(batches, runs) * runs; }
  [[nodiscard]] uint32_t first_of_run(uint32_t run) const {
    return static_cast<uint32_t>(uint64_t{run} * batches / runs);
  }
};

template <class Bounce>
class CpuBackend final : public HostBackend {
 public:
  CpuBackend(WideBvh<lanes> bvh, std::shared_ptr<const BuiltScene> scene)
      : bvh_(std::move(bvh)), scene_(std::move(scene)), labels_(view_of(*scene_)) {}

  void update() override {
    bvh_.replant(*scene_);
    wavefronts_.clear();  // Their stacks fit the old trees.
  }

 private:
  Counters trace(const RenderConstants& constants, const Launch& launch,
                 std::span<GroupSum> sums) override {
    wavefronts_.resize(tbb::this_task_arena::max_concurrency());
    const uint32_t slots = Wavefront<Bounce>::slots_per_batch(launch);
    const BatchOrder order(divide_rounding_up(launch.slots(), slots), launch.groups());
    using Batches = tbb::blocked_range<uint32_t>;
    const auto trace_batches = [&](const Batches& batches, Counters counters) {
      std::unique_ptr<Wavefront<Bounce>>& wavefront =
          wavefronts_[tbb::this_task_arena::current_thread_index()];
      if (!wavefront)
        wavefront = std::make_unique<Wavefront<Bounce>>(view_of(*scene_), bvh_, labels_);
      for (uint32_t turn = batches.begin(); turn < batches.end(); ++turn) {
        const uint32_t batch = order.first_of_run(turn % order.runs) + turn / order.runs;
        if (batch >= order.first_of_run(turn % order.runs + 1)) continue;
        const uint32_t first = batch * slots;
        const uint32_t count = std::min(slots, launch.slots() - first);
        counters = counters + wavefront->trace(constants, launch, first, count, sums);
      }
      return counters;
    };
    return tbb::parallel_reduce(Batches(0, order.turns()), Counters{}, trace_batches, std::plus());
  }

  WideBvh<lanes> bvh_;
  std::shared_ptr<const BuiltScene> scene_;
  HitLabels labels_;
  std::vector<std::unique_ptr<Wavefront<Bounce>>> wavefronts_;  // One for each thread.
};

DeviceScene build_for_target(SceneDescription scene) {
  const Integrator integrator = scene.integrator;
  const BvhCosts costs = WideBvh<lanes>::costs_for(scene);
  Flattened flat = flatten(std::move(scene), costs);
  WideBvh<lanes> bvh(flat);
  DeviceScene held{std::make_shared<BuiltScene>(std::move(flat.scene))};
  held.built->first_stale = held.built->movable.size();
  if (integrator == Integrator::whitted) {
    held.backends.push_back(
        std::make_unique<CpuBackend<WhittedBounce>>(std::move(bvh), held.built));
  } else {
    held.backends.push_back(std::make_unique<CpuBackend<PathBounce>>(std::move(bvh), held.built));
  }
  return held;
}

std::string_view target_name() {
  // Highway numbers its later kinds of AVX-512 below the first.
  return HWY_TARGET <= HWY_AVX3 ? "AVX-512" : hwy::TargetName(HWY_TARGET);
}

}  // namespace
}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raykiln {

HWY_EXPORT(build_for_target);
HWY_EXPORT(target_name);

namespace {

void obey_vector_limit() {
  const char* const limit = std::getenv("RAYKILN_VECTORS");  // NOLINT(concurrency-mt-unsafe)
  if (limit == nullptr || *limit == 0) return;
  const std::map<std::string, int64_t> widest{
      {"avx512", 1}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4}};
  const auto found = widest.find(lower_case(limit));
  if (found == widest.end())
    throw InputError("RAYKILN_VECTORS: expected avx512, avx2 or sse4, found '{}'", excerpt(limit));
  hwy::DisableTargets(found->second - 1);  // Highway gives wider targets lower bits.
}

}  // namespace

DeviceScene build_on_cpu(SceneDescription scene) {
  obey_vector_limit();
  return HWY_DYNAMIC_DISPATCH(build_for_target)(std::move(scene));
}

std::string_view cpu_vector_target() {
  obey_vector_limit();
  return HWY_DYNAMIC_DISPATCH(target_name)();
}

}  // namespace raykiln
#endif
