#pragma once

#include "host/scene/read_materials.h"

namespace raykiln {

/// Adds the primitives of one entry of `objects`: its surface, its medium, or both.
void read_object(const Field& object, MaterialReader& materials, Scene& scene);

}  // namespace raykiln
