#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <optional>

#include "host/backend/tuning.h"
#include "host/cli/command.h"

namespace raykiln {

/// The flags that change how fast a render runs, and never its pixels.
class DeviceOptions {
 public:
  void add_to(CLI::App& command);

  [[nodiscard]] const Tuning& tuning() const { return tuning_; }

  /// Runs `work` with the chosen number of threads, even if that is more than there are cores.
  template <class Work>
  [[nodiscard]] ExitCode with_threads(Work work) const {
    if (!threads_) return work();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, *threads_);
    return tbb::task_arena(static_cast<int>(*threads_)).execute(work);
  }

 private:
  std::optional<uint32_t> threads_;
  Tuning tuning_;
};

}  // namespace raykiln
