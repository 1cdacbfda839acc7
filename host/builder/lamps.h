#pragma once

#include "host/builder/parameter.h"
#include "physics/light/lamp.h"
#include "raykiln/light.h"

namespace raykiln {

/// It is placed relative to `origin`.
Lamp make_lamp(const spec::Light& light, const Parameter& at, Vec3d origin);

}  // namespace raykiln
