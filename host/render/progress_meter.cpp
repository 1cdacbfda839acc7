#include "host/render/progress_meter.h"

#include <algorithm>
#include <cmath>

namespace raykiln {

ProgressMeter::ProgressMeter(double done, const std::vector<double>& strip_costs)
    : first_done_(done) {
  for (const double cost : strip_costs) costs_before_.push_back(costs_before_.back() + cost);
  if (costs_before_.back() <= 0) costs_before_ = {0, 1};
}

double ProgressMeter::cost_before(double done) const {
  const double place = std::min(done, 1.0) * static_cast<double>(costs_before_.size() - 1);
  const size_t strip = std::min(static_cast<size_t>(place), costs_before_.size() - 2);
  return std::lerp(costs_before_[strip], costs_before_[strip + 1],
                   place - static_cast<double>(strip));
}

Progress ProgressMeter::measure(double done, uint64_t paths) {
  const double seconds = since_start_.seconds();
  const double spent = cost_before(done) - cost_before(first_done_);
  const double left = cost_before(1) - cost_before(done);
  // A time limit's estimate can rise.
  most_done_ = std::max(most_done_, std::min(done, 1.0));
  return {.done = most_done_,
          .paths_per_second = static_cast<double>(paths) / seconds,
          .seconds_left = spent > 0 ? seconds * left / spent : 0};
}

}  // namespace raykiln
