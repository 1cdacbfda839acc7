#pragma once

#include "host/json/field.h"
#include "raykiln/object.h"

namespace raykiln {

spec::Object read_object(const Field& field);

}  // namespace raykiln
