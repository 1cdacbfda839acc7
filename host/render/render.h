#pragma once

#include "host/film/checkpoint.h"
#include "host/output/output_stages.h"
#include "host/render/noise_pilot.h"
#include "host/render/progress_meter.h"

namespace raykiln {

/// Takes a window from its saved samples, or from nothing, to its last pixel. The calling thread
/// writes, saves and reports while the workers render. Memory does not grow with the window's
/// height or the number of samples.
class Render {
 public:
  /// Of the options, the time limit, the noise and the callbacks count.
  Render(WorkerPool& pool, const RenderJob& job, Destination destination,
         const RenderOptions& options);

  /// Fills in the report's counts and its times to render and write; its time to build counts
  /// against a time limit. Whatever ends it early, it saves the checkpoint before it throws.
  void run(Report& report);

 private:
  /// Returns the goal to go on with, if earlier runs settled one.
  [[nodiscard]] std::optional<Goal> resume();
  [[nodiscard]] Goal goal_after(uint32_t samples);
  [[nodiscard]] uint32_t expected_samples(Goal goal) const;
  void reach(Goal goal);
  void reach_adaptively(double noise);
  void run_round(uint64_t end = ~uint64_t{0}, const SampleMap* map = nullptr);
  void finish();

  void attend();
  void poll();
  bool save();
  void save_after(const std::exception& failure);
  void report_progress(double done);
  void stop_if_cancelled() const;
  [[nodiscard]] double share_done() const;
  [[nodiscard]] double seconds_spent() const;

  WorkerPool& pool_;
  RenderJob job_;
  Destination destination_;
  const RenderOptions& options_;
  Film own_film_;
  Film& film_;
  Checkpoint::Earlier earlier_;
  Pilot pilot_;
  OutputStages output_;
  std::optional<SampleBudget> budget_;
  Goal goal_;
  ProgressMeter meter_;
  RenderTotals pilot_totals_;
  double earlier_seconds_ = 0, render_seconds_ = 0, save_seconds_ = 0;
  Stopwatch since_made_, since_saved_, since_reported_;
};

}  // namespace raykiln
