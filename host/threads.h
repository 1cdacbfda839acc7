#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cstdint>

namespace raykiln {

/// Runs `work` on this many threads, even if there are fewer cores. 0 changes nothing.
template <class Work>
auto with_threads(uint32_t threads, Work work) {
  if (threads == 0) return work();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(static_cast<int>(threads)).execute(work);
}

}  // namespace raykiln
