#pragma once

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <cstdint>
#include <optional>

#include "host/input/limits.h"

namespace raykiln {

/// Runs `work` on this many threads, even if there are fewer cores. The rest of the process is not
/// held back. 0 changes nothing.
template <class Work>
auto with_threads(uint32_t threads, Work work) {
  if (threads == 0) return work();
  const auto count = static_cast<int>(threads);
  std::optional<tbb::global_control> more;
  // TBB obeys the least of all such requests, so each asks for the most.
  if (count > tbb::info::default_concurrency())
    more.emplace(tbb::global_control::max_allowed_parallelism, limits::threads);
  return tbb::task_arena(count).execute(work);
}

/// For a program that owns its process: tracing and encoding then share those threads.
template <class Work>
auto with_threads_in_all(uint32_t threads, Work work) {
  if (threads == 0) return work();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return with_threads(threads, work);
}

}  // namespace raykiln
