#pragma once

#include "host/system/stopwatch.h"
#include "raykiln/render.h"

namespace raykiln {

/// Progress on standard error: a bar on a terminal, a plain line now and then in a log.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  void show(const Progress& progress);

  /// A line of its own, in the bar's place.
  void print(std::string_view message);

 private:
  void erase();

  bool on_terminal_;
  bool is_up_ = false;
  Stopwatch since_start_, since_logged_;
};

}  // namespace raykiln
