#pragma once

#include <algorithm>

#include "host/backend/backend.h"
#include "host/film/task.h"

namespace raykiln {

/// Sizes launches to last about a tenth of a second: long enough to hide their overhead, short
/// enough for display watchdogs, progress and Ctrl-C.
class Pace {
 public:
  explicit Pace(LaunchSlots limits)
      : limits_(limits), slots_(std::min(limits.least, limits.most)) {}

  [[nodiscard]] WorkSize work_size() const {
    return {slots_, std::min(limits_.least, limits_.most)};
  }

  void record(uint32_t slots, double seconds) {
    constexpr double target_seconds = 0.1;
    // One cheap launch, of sky say, promises little about the next.
    constexpr double fastest_growth = 4;
    const double fitting = std::min(slots * target_seconds / seconds, fastest_growth * slots_);
    // A small launch at the end of an image is mostly overhead, and no reason to slow down.
    if (fitting < slots_ && seconds < target_seconds) return;
    slots_ = static_cast<uint32_t>(
        std::min<double>(std::max<double>(fitting, limits_.least), limits_.most));
  }

 private:
  LaunchSlots limits_;
  uint32_t slots_;
};

}  // namespace raykiln
