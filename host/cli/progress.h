#pragma once

#include "host/render/render.h"
#include "host/stopwatch.h"

namespace raykiln {

/// Progress on standard error: a bar on a terminal, a plain line now and then in a log.
class Progress {
 public:
  explicit Progress(double total_paths);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(const RenderTotals& totals);

 private:
  double total_paths_;
  bool on_terminal_;
  bool bar_is_up_ = false;
  Stopwatch since_start_, since_shown_;
};

}  // namespace raykiln
