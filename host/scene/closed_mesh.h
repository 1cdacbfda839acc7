#pragma once

#include "host/scene/geometry.h"

namespace raykiln {

/// The bare triangles, facing outwards. Throws `InputError` unless they enclose a volume.
Geometry as_closed_mesh(const Geometry& geometry);

}  // namespace raykiln
