#pragma once

#include "host/json/field.h"
#include "host/scene/affine.h"

namespace raykiln {

/// An object's `transform`, which is invertible, or the identity if it has none.
Affine transform_of(const Field& object);

}  // namespace raykiln
