#pragma once

#include "host/scene/scene.h"
#include "raykiln/scene.h"

namespace raykiln {

// These read a caller's arrays as the other readers do files, and note them among the scene's
// files. The shapes have their own colours or the default material. They throw `InputError`.

Geometry read_arrays(const Particles& particles, SceneDescription& scene);
Geometry read_arrays(const Mesh& mesh, SceneDescription& scene);

}  // namespace raykiln
