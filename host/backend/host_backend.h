#pragma once

#include <string>
#include <vector>

#include "host/backend/backend.h"

namespace raykiln {

/// The film's side of a back end that runs on the current TBB arena's threads.
class HostBackend : public Backend {
 public:
  [[nodiscard]] LaunchSlots launch_slots() const override;
  Counters run(const Work& work, char* result) final;

 private:
  /// Fills every slot of the launch. Those of a group that it continues hold the sum so far.
  virtual Counters trace(const RenderConstants& constants, const Launch& launch,
                         std::span<GroupSum> sums) = 0;

  std::vector<GroupSum> groups_;
  std::string records_;
};

}  // namespace raykiln
