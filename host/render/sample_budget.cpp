#include "host/render/sample_budget.h"

#include <algorithm>

#include "host/input/limits.h"

namespace raykiln {

SampleBudget::SampleBudget(const TimeLimit& limit, Rect window, std::function<double()> spent,
                           CostOfRows pilot, bool keeps_samples)
    : limit_(limit.seconds),
      most_(limit.most_spp.value_or(limits::spp)),
      window_(window),
      spent_(std::move(spent)),
      pilot_(std::move(pilot)),
      keeps_samples_(keeps_samples) {}

void SampleBudget::resume(Goal goal, double samples) {
  if (goal.is_final == 0 && spent_() > 0)
    expected_ = static_cast<uint32_t>(std::min<double>(samples * limit_ / spent_(), most_));
}

Goal SampleBudget::next(uint32_t samples) {
  if (keeps_samples_ && samples > 0 && spent_() >= limit_) return {expected_ = samples};
  if (!cost_) cost_ = fly_pilots();
  const double fitting = samples_that_fit(*cost_);
  const double allowed = most_ - std::min(samples, most_);
  if (keeps_samples_ && samples > 0 && std::min(fitting, allowed) < 1) return {expected_ = samples};
  expected_ = samples + static_cast<uint32_t>(std::clamp(fitting, 1.0, allowed));

  // A last round this short can be badly misjudged, and still keep to the limit.
  const bool is_short = fitting * cost_->seconds_per_sample < 0.15 * limit_;
  const double half = std::floor(fitting / 2 / samples_per_group) * samples_per_group;
  if (window_.area() > most_pixels_in_rounds || is_short || half < 1 || half >= allowed)
    return {expected_};
  return {samples + static_cast<uint32_t>(half), 0};
}

void SampleBudget::record_round(double new_samples, double seconds) {
  if (cost_) cost_->seconds_per_sample = seconds / new_samples;
}

/// Ever larger ones, until one is long enough to trust.
Cost SampleBudget::fly_pilots() const {
  constexpr uint32_t first_rows = 32;
  const double long_enough =
      std::min(0.015 * limit_, window_.area() > most_pixels_in_rounds ? 10 : 0.3);
  uint32_t row_step = std::max(window_.height / first_rows, 1U);
  uint32_t spp = 1;
  while (true) {
    const Cost cost = pilot_(row_step, spp);
    const double fitting = samples_that_fit(cost);
    const double seconds = cost.seconds_per_sample * spp / row_step;
    if (seconds >= long_enough || fitting < 0 || fitting >= 2.0 * most_) return cost;

    // A pixel's first samples cost more than its later ones, so up to a group the pilot takes as
    // many as the render will. More rows come next, as they lessen chance.
    const double growth = std::clamp(1.2 * long_enough / seconds, 2.0, 8.0);
    const double typical = std::min(fitting, 1.0 * std::min(most_, samples_per_group));
    if (row_step > 1 && spp + 1 > typical) {
      row_step = std::max(static_cast<uint32_t>(row_step / growth), 1U);
    } else if (spp < most_) {
      spp = static_cast<uint32_t>(std::min(spp * growth, row_step > 1 ? typical : most_));
    } else {
      return cost;
    }
  }
}

double SampleBudget::samples_that_fit(Cost cost) const {
  return (limit_ - spent_() - cost.seconds_to_write) / cost.seconds_per_sample;
}

}  // namespace raykiln
