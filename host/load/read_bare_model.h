#pragma once

#include "host/scene/scene.h"

namespace raykiln {

/// A scene that shows a mesh or particle file, framed and lit. Throws `InputError`.
SceneDescription read_bare_model(const std::filesystem::path& path);

}  // namespace raykiln
