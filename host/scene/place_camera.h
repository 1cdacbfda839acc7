#pragma once

#include "host/scene/scene.h"
#include "physics/scene/scene.h"

namespace raykiln {

/// The camera for a scene's view, which frames the objects where it has no position. Throws
/// `InputError` for a view that has no direction.
Camera place_camera(const SceneDescription& scene);

/// With that camera.
RenderConstants render_constants(const SceneDescription& scene);

/// Whether placing the camera takes the scene's outline.
bool is_automatic(const View& view);

/// Throws as `place_camera` would, and warns of what the framing leaves out.
void check_camera(SceneDescription& scene);

}  // namespace raykiln
