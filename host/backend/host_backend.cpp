#include "host/backend/host_backend.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace raykiln {

LaunchSlots HostBackend::launch_slots() const {
  const auto threads = static_cast<uint32_t>(tbb::this_task_arena::max_concurrency());
  // At most, the sums stay in a core's own cache.
  return {.least = threads << 8, .most = threads << 14};
}

void HostBackend::start_tile(Rect tile) {
  tile_ = tile;
  pixels_.assign(tile.area(), {});
}

Counters HostBackend::add_samples(SampleRange samples) {
  const Launch launch{tile_, samples};
  groups_.resize(launch.slots());
  const Counters counters = trace(launch, groups_);
  tbb::parallel_for(0U, launch.pixels(), FoldPixel{launch, groups_.data(), pixels_.data()});
  return counters;
}

void HostBackend::resolve(uint32_t samples, std::span<Rgb> means) {
  tbb::parallel_for(size_t{0}, pixels_.size(),
                    [&](size_t i) { means[i] = pixels_[i].mean(samples); });
}

}  // namespace raykiln
