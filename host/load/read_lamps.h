#pragma once

#include "host/json/field.h"
#include "raykiln/light/lamp.h"

namespace raykiln {

/// One entry of `lights`.
Lamp read_lamp(const Field& field);

}  // namespace raykiln
