#pragma once

#include "host/json/field.h"
#include "raykiln/object.h"

namespace raykiln {

spec::Transform read_transform(const Field& steps);

}  // namespace raykiln
