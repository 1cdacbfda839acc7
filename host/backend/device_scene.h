#pragma once

#include "host/backend/backend.h"
#include "host/backend/built_scene.h"

namespace raykiln {

/// A built scene, and the back ends that render it.
struct DeviceScene {
  std::shared_ptr<BuiltScene> built;
  Backends backends{};

  /// Brings the back ends up to date, for a render through this camera.
  void prepare(const Camera& camera) const {
    if (!built->aim_headlamp(camera) && built->first_stale == built->movable.size()) return;
    built->replant_for_kernel();
    for (const std::unique_ptr<Backend>& backend : backends) backend->update();
    built->first_stale = built->movable.size();
  }
};

}  // namespace raykiln
