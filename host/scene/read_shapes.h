#pragma once

#include "host/scene/object_context.h"

namespace raykiln {

/// Adds the primitives of a sphere, quad, plane or box to `geometry`: its surface, its medium, or
/// both.
void read_shape(const Field& object, const ObjectContext& outer, MaterialReader& materials,
                SceneDescription& scene, Geometry& geometry);

}  // namespace raykiln
