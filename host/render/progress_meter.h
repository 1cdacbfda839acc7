#pragma once

#include <vector>

#include "host/system/stopwatch.h"
#include "raykiln/render.h"

namespace raykiln {

/// Works out the time left, from the pace so far.
class ProgressMeter {
 public:
  /// `done` is the share that earlier runs left. `strip_costs` tells how the work is spread over
  /// the image from its top; with none, it is even.
  explicit ProgressMeter(double done = 0, const std::vector<double>& strip_costs = {});

  /// `done` is a share of the samples, and `paths` counts those of this run.
  Progress measure(double done, uint64_t paths);

 private:
  [[nodiscard]] double cost_before(double done) const;

  std::vector<double> costs_before_{0};  // Each strip's start, and the end.
  double first_done_, most_done_ = 0;
  Stopwatch since_start_;
};

}  // namespace raykiln
