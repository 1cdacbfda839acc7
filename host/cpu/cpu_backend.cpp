#include "host/cpu/cpu_backend.h"

#include <tbb/blocked_range.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_reduce.h>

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
  explicit CpuBackend(Flattened flat)
      : bvh_(flat), scene_(std::move(flat.scene)), labels_(view_of(scene_)) {}

 private:
  Counters trace_groups(const Launch& launch, std::span<GroupSum> sums) override {
    const uint32_t slots = Wavefront<Bounce>::slots_per_batch(launch);
    const BatchOrder order(divide_rounding_up(launch.slots(), slots), launch.groups());
    using Batches = tbb::blocked_range<uint32_t>;
    const auto trace_batches = [&](const Batches& batches, Counters counters) {
      std::unique_ptr<Wavefront<Bounce>>& wavefront = wavefronts_.local();
      if (!wavefront)
        wavefront = std::make_unique<Wavefront<Bounce>>(view_of(scene_), bvh_, labels_);
      for (uint32_t turn = batches.begin(); turn < batches.end(); ++turn) {
        const uint32_t batch = order.first_of_run(turn % order.runs) + turn / order.runs;
        if (batch >= order.first_of_run(turn % order.runs + 1)) continue;
        const uint32_t first = batch * slots;
        const uint32_t count = std::min(slots, launch.slots() - first);
        counters = counters + wavefront->trace(launch, first, sums.subspan(first, count));
      }
      return counters;
    };
    return tbb::parallel_reduce(Batches(0, order.turns()), Counters{}, trace_batches, std::plus());
  }

  WideBvh<lanes> bvh_;
  HostScene scene_;
  HitLabels labels_;
  tbb::enumerable_thread_specific<std::unique_ptr<Wavefront<Bounce>>> wavefronts_;
};

std::unique_ptr<Backend> make_for_target(SceneDescription scene) {
  const Integrator integrator = scene.integrator;
  const BvhCosts costs = WideBvh<lanes>::costs_for(scene);
  Flattened flat = flatten(std::move(scene), costs);
  if (integrator == Integrator::whitted)
    return std::make_unique<CpuBackend<WhittedBounce>>(std::move(flat));
  return std::make_unique<CpuBackend<PathBounce>>(std::move(flat));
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

HWY_EXPORT(make_for_target);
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

std::unique_ptr<Backend> make_cpu_backend(SceneDescription scene) {
  obey_vector_limit();
  return HWY_DYNAMIC_DISPATCH(make_for_target)(std::move(scene));
}

std::string_view cpu_vector_target() {
  obey_vector_limit();
  return HWY_DYNAMIC_DISPATCH(target_name)();
}

}  // namespace raykiln
#endif
