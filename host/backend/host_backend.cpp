#include "host/backend/host_backend.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace raykiln {

LaunchSlots HostBackend::launch_slots() const {
  const auto threads = static_cast<uint32_t>(tbb::this_task_arena::max_concurrency());
  return {.least = threads << 8, .most = std::min(threads << 16, 1U << 24)};
}

Counters HostBackend::run(const Work& work, char* result) {
  // The buffers never shrink, as growing again would clear them on one thread.
  if (work.development) records_.resize(std::max(records_.size(), work.record_bytes()));
  char* const records = work.development ? records_.data() : result;
  std::ranges::copy(work.earlier, records);

  Counters counters;
  for (const Launch& launch : work.launches) {
    const size_t slots = size_t{launch.slots()} * launch.planes();
    groups_.resize(std::max(groups_.size(), slots));
    const Accumulator film{launch, work.layout, records, groups_.data()};
    if (launch.continues_a_group())
      tbb::parallel_for(0U, launch.turns, [film](uint32_t turn) { film.begin(turn); });
    counters = counters + trace(work.constants, launch, std::span(groups_).first(slots));
    tbb::parallel_for(0U, launch.turns, [film](uint32_t turn) { film.fold(turn); });
  }
  if (const auto& to = work.development) {
    tbb::parallel_for(0U, work.pixels,
                      Developer{work.layout, to->samples, to->type, &to->curve, records, result});
  }
  return counters;
}

}  // namespace raykiln
