#pragma once

#include "host/scene/host_scene.h"

namespace raykiln {

/// Gives the scene its `lights` and their tree: the lamps, the environment map, and each emissive
/// primitive that can be aimed at.
void gather_lights(HostScene& scene);

}  // namespace raykiln
