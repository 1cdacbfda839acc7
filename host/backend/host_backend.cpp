#include "host/backend/host_backend.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace raykiln {
namespace {

/// A copy of the step stays in registers, which its writes to bytes would otherwise spoil. The
/// plain layout is compiled apart, as at one sample a pixel its tests cost as much as a ray.
template <bool IsPlain, class Step, class Action>
RAYKILN_OUT_OF_LINE void run_range(Step step, tbb::blocked_range<uint32_t> range, Action action) {
  if (IsPlain) step.layout = {};
  for (uint32_t i = range.begin(); i < range.end(); ++i) action(step, i);
}

template <class Step, class Action>
void for_each_pixel(uint32_t count, const Step& step, Action action) {
  const bool is_plain = step.layout.bytes() == RecordLayout{}.bytes();
  tbb::parallel_for(tbb::blocked_range<uint32_t>(0, count, 256),
                    [&](tbb::blocked_range<uint32_t> range) {
                      if (is_plain) {
                        run_range<true>(step, range, action);
                      } else {
                        run_range<false>(step, range, action);
                      }
                    });
}

}  // namespace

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
    for_each_pixel(launch.turns, film,
                   [](const Accumulator& own, uint32_t turn) { own.fold(turn); });
  }
  if (const auto& to = work.development) {
    for_each_pixel(work.pixels,
                   Developer{work.layout, to->samples, to->type, &to->curve, records, result},
                   [](const Developer& develop, uint32_t index) { develop(index); });
  }
  return counters;
}

}  // namespace raykiln
