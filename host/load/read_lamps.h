#pragma once

#include "host/json/field.h"
#include "physics/light/lamp.h"

namespace raykiln {

/// One entry of `lights`, placed relative to `origin`.
Lamp read_lamp(const Field& field, Vec3d origin);

}  // namespace raykiln
