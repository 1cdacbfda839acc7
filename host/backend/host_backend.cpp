#include "host/backend/host_backend.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace raykiln {

LaunchSlots HostBackend::launch_slots() const {
  const auto threads = static_cast<uint32_t>(tbb::this_task_arena::max_concurrency());
  return {.least = threads << 8, .most = std::min(threads << 16, 1U << 24)};
}

Counters HostBackend::trace(const Launch& launch, std::span<const PixelSum> earlier) {
  // They never shrink, as growing again would clear them on one thread.
  groups_.resize(std::max<size_t>(groups_.size(), launch.slots()));
  pixels_.resize(std::max<size_t>(pixels_.size(), launch.tile.pixels));
  std::ranges::copy(earlier, pixels_.begin());
  const Counters counters = trace_groups(launch, std::span(groups_).first(launch.slots()));
  tbb::parallel_for(0U, launch.tile.pixels, FoldPixel{launch, groups_.data(), pixels_.data()});
  samples_ = launch.samples.end;
  return counters;
}

void HostBackend::read_sums(std::span<PixelSum> sums) {
  std::copy_n(pixels_.begin(), sums.size(), sums.begin());
}

void HostBackend::read_means(std::span<Rgb> means) {
  tbb::parallel_for(size_t{0}, means.size(),
                    [&](size_t i) { means[i] = pixels_[i].mean(samples_); });
}

}  // namespace raykiln
