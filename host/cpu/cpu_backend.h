#pragma once

#include <memory>
#include <string_view>

#include "host/backend/backend.h"
#include "host/scene/scene.h"

namespace raykiln {

/// The tuned back end for machines without a GPU, on the widest vectors that this one has.
std::unique_ptr<Backend> make_cpu_backend(SceneDescription scene);

/// Such as "AVX-512".
std::string_view cpu_vector_target();

}  // namespace raykiln
