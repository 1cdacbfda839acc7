#pragma once

#include "host/scene/scene.h"

namespace raykiln {

/// Moves flat faces by a few rounding errors, in case they lie on others: those that glow move
/// forwards, and those of solid glass move back. So a lamp on a wall shines from one side of it,
/// and no ray is rounded through both a glass and the floor that it stands on.
void part_coincident_faces(SceneDescription& scene, Vec3 camera);

}  // namespace raykiln
