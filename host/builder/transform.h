#pragma once

#include "host/builder/parameter.h"
#include "host/scene/affine.h"
#include "raykiln/object.h"

namespace raykiln {

/// The result is invertible.
Affine make_transform(const spec::Transform& steps, const Parameter& at);

}  // namespace raykiln
