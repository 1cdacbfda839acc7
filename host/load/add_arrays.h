#pragma once

#include "host/load/definitions.h"
#include "host/scene/scene.h"
#include "raykiln/scene.h"

namespace raykiln {

// These add an object to a finished scene, or throw `InputError` and leave the scene as it was.

ParticlesId add_arrays(const Particles& particles, const Definitions& definitions,
                       SceneDescription& scene);
void add_arrays(const Mesh& mesh, const Definitions& definitions, SceneDescription& scene);

}  // namespace raykiln
