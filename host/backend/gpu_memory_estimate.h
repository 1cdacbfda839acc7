#pragma once

#include "host/backend/tuning.h"

namespace raykiln {

/// What the threads' stacks take on the largest GPUs, with room to spare.
inline constexpr uint64_t most_gpu_stack_bytes = uint64_t{3} << 29;

/// The bytes that a GPU needs for a render, known before the scene is used up.
class GpuMemoryEstimate {
 public:
  GpuMemoryEstimate(const SceneDescription& scene, const Tuning& tuning);

  [[nodiscard]] uint64_t least() const { return least_; }
  [[nodiscard]] uint64_t most() const;

  /// Without the threads' stacks. It builds the trees, only to count their nodes.
  [[nodiscard]] uint64_t measured() const;

 private:
  const SceneDescription& scene_;
  const Tuning& tuning_;
  uint64_t least_, without_nodes_, most_nodes_;
};

}  // namespace raykiln
