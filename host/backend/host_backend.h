#pragma once

#include <vector>

#include "host/backend/backend.h"

namespace raykiln {

/// The sums of a back end that runs on the current TBB arena's threads.
class HostBackend : public Backend {
 public:
  [[nodiscard]] LaunchSlots launch_slots() const final;
  void start_tile(Rect tile) final;
  Counters add_samples(SampleRange samples) final;
  void resolve(uint32_t samples, std::span<Rgb> means) final;

 private:
  /// Fills every slot of the launch.
  virtual Counters trace(const Launch& launch, std::span<GroupSum> sums) = 0;

  Rect tile_{};
  std::vector<GroupSum> groups_;
  std::vector<PixelSum> pixels_;
};

}  // namespace raykiln
