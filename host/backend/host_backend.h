#pragma once

#include <vector>

#include "host/backend/backend.h"

namespace raykiln {

/// The sums of a back end that runs on the current TBB arena's threads.
class HostBackend : public Backend {
 public:
  [[nodiscard]] LaunchSlots launch_slots() const final;
  Counters trace(const Launch& launch, std::span<const PixelSum> earlier) final;
  void read_sums(std::span<PixelSum> sums) final;
  void read_means(std::span<Rgb> means) final;

 private:
  /// Fills every slot of the launch.
  virtual Counters trace_groups(const Launch& launch, std::span<GroupSum> sums) = 0;

  std::vector<GroupSum> groups_;
  std::vector<PixelSum> pixels_;
  uint32_t samples_ = 0;
};

}  // namespace raykiln
