#pragma once

#include "physics/transport/kernel.h"
#include "physics/transport/warp.h"

namespace raykiln {

/// One sample of one pixel of a launch.
struct SampleId {
  static constexpr uint32_t no_pixel = ~0U;

  uint32_t turn = no_pixel;
  uint32_t index = 0;

  [[nodiscard]] RAYKILN_HD bool exists() const { return turn != no_pixel; }

  /// The next of its group, if there is one.
  [[nodiscard]] RAYKILN_HD SampleId next(SampleRange samples) const {
    const bool is_last = (index + 1) % samples_per_group == 0 || index + 1 == samples.end;
    return {is_last ? no_pixel : turn, index + 1};
  }
};

/// Deals a launch's groups to a warp's lanes as they ask for them, so that none runs out of work
/// before the others. The warp claims them from the launch in runs.
template <IsWarp Warp>
class GroupDealer {
 public:
  RAYKILN_HD GroupDealer(const Kernel& kernel, Warp warp) : kernel_(kernel), warp_(warp) {}

  [[nodiscard]] RAYKILN_HD bool has_groups() const { return next_ < kernel_.launch.slots(); }

  /// Gives a lane that asks the first sample of a group, unless the run ends before its turn. All
  /// lanes call it together.
  RAYKILN_HD void deal(bool asks, SampleId& sample) {
    const Rank rank = rank_among(warp_, asks);
    if (rank.count == 0 || !has_groups()) return;
    if (next_ == end_of_run_) {
      const uint32_t run = kernel_.schedule.groups_per_thread * Warp::size;
      next_ = warp_.claim(kernel_.tally->claimed_groups, run);
      end_of_run_ = next_ + run;
    }
    const Launch& launch = kernel_.launch;
    // A pixel's groups are neighbours, so that a warp sees one small spot of the scene.
    if (const uint32_t group = next_ + rank.index;
        asks && group < std::min(end_of_run_, launch.slots()))
      sample = {group / launch.groups(),
                launch.samples.begin + group % launch.groups() * samples_per_group};
    next_ = std::min(next_ + rank.count, end_of_run_);
  }

 private:
  const Kernel& kernel_;
  Warp warp_;
  uint32_t next_ = 0, end_of_run_ = 0;
};

}  // namespace raykiln
