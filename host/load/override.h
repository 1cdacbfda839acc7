#pragma once

#include "host/scene/scene.h"
#include "raykiln/scene.h"

namespace raykiln {

/// `path` is the file that the scene came from. Throws `InputError`.
void apply_overrides(const Overrides& overrides, const std::filesystem::path& path,
                     SceneDescription& scene);

}  // namespace raykiln
