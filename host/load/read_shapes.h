#pragma once

#include "host/load/object_context.h"

namespace raykiln {

/// The types that `read_shape` takes.
std::vector<std::string_view> shape_names();

/// Adds the primitives of a shape to `geometry`: its surface, its medium, or
/// both.
void read_shape(const Field& object, const ObjectContext& outer, MaterialReader& materials,
                SceneDescription& scene, Geometry& geometry);

}  // namespace raykiln
