#pragma once

#include <functional>

#include "host/film/task.h"
#include "raykiln/render.h"

namespace raykiln {

/// What the whole window costs.
struct Cost {
  double seconds_per_sample;
  double seconds_to_write;
};

/// Renders and encodes every `row_step`th row for nothing but its cost.
using CostOfRows = std::function<Cost(uint32_t row_step, uint32_t spp)>;

/// Turns a time limit into goals. An image whose sums fit in memory gets several rounds, each of
/// half the time left, so that a wrong guess is made good. A larger one gets one, as the pilot
/// advises.
class SampleBudget {
 public:
  static constexpr uint64_t most_pixels_in_rounds = 1 << 24;

  /// How often a checkpoint is likely to hold each pixel's sums.
  static uint32_t rounds_that_keep_sums(uint64_t pixels) {
    return pixels > most_pixels_in_rounds ? 0 : 3;
  }

  /// `spent` gives the seconds used so far. Kept samples can make an image with no more added.
  SampleBudget(const TimeLimit& limit, Rect window, std::function<double()> spent, CostOfRows pilot,
               bool keeps_samples = false);

  /// Earlier runs left this many samples, on the way to that goal.
  void resume(Goal goal, double samples);

  /// The goal to follow this many samples.
  Goal next(uint32_t samples);

  void record_round(double new_samples, double seconds);

  /// What the last goal is likely to be; 0 before the first.
  [[nodiscard]] uint32_t expected_samples() const { return expected_; }

 private:
  [[nodiscard]] Cost fly_pilots() const;
  [[nodiscard]] double samples_that_fit(Cost cost) const;

  double limit_;
  uint32_t most_;
  Rect window_;
  std::function<double()> spent_;
  CostOfRows pilot_;
  bool keeps_samples_;
  std::optional<Cost> cost_;
  uint32_t expected_ = 0;
};

}  // namespace raykiln
