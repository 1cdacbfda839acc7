#pragma once

#include "host/scene/scene.h"
#include "physics/scene/camera.h"

namespace raykiln {

/// The camera for a scene's view, which frames the objects where it has no position. Throws
/// `InputError` for a view that has no direction.
Camera place_camera(const SceneDescription& scene);

/// Throws as that would, and warns of what the framing leaves out.
void check_camera(SceneDescription& scene);

}  // namespace raykiln
