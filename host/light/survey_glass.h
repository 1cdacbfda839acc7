#pragma once

#include <span>

#include "host/scene/scene.h"
#include "physics/light/light.h"

namespace raykiln {

/// What a scene's glass asks of the path tracer.
struct GlassSurvey {
  bool has_glass = false;
  bool has_panes = false;  ///< Clear glass that a ray may leave in the direction it came in.
  bool has_bodies = false;
  bool absorbs = false;

  /// Whether the steps of `through_glass.h` would gain anything under these lights.
  [[nodiscard]] bool needs_passing(std::span<const Light> lights) const;
};

/// Also gives each glass its `Body`, if all its shapes are closed.
GlassSurvey survey_glass(SceneDescription& scene);

}  // namespace raykiln
