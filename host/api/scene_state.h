#pragma once

#include "host/builder/definitions.h"
#include "host/scene/scene.h"
#include "raykiln/scene.h"

namespace raykiln {

struct Scene::State {
  SceneDescription description;
  std::shared_ptr<const Definitions> definitions;
};

/// Throws `InputError` if the scene has been moved from.
Scene::State& state_of(const Scene& scene);

inline SceneDescription& description_of(const Scene& scene) { return state_of(scene).description; }

}  // namespace raykiln
