#pragma once

#include "host/scene/host_scene.h"

namespace raykiln {

/// The most memory that a render on the CPU will hold. Loading has been done by now and is
/// measured; building the trees and rendering are estimated.
class MemoryEstimate {
 public:
  /// For a scene that has just been loaded.
  explicit MemoryEstimate(const SceneDescription& scene);

  /// The flattened scene shows what its lights take.
  [[nodiscard]] double peak_bytes(const HostScene& flat) const;

 private:
  double loading_, loaded_, building_ = 0, rendering_;
};

}  // namespace raykiln
