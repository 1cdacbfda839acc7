#pragma once

#include "host/json/field.h"
#include "raykiln/light.h"

namespace raykiln {

spec::Light read_light(const Field& field);

}  // namespace raykiln
