#pragma once

#include <string_view>

#include "host/backend/device_scene.h"
#include "host/scene/scene.h"

namespace raykiln {

/// The tuned back end for machines without a GPU, on the widest vectors that this one has.
DeviceScene build_on_cpu(SceneDescription scene);

/// Such as "AVX-512".
std::string_view cpu_vector_target();

}  // namespace raykiln
