#pragma once

#include "host/load/read_materials.h"
#include "host/scene/image_library.h"

namespace raykiln {

/// Reads `objects`, `groups` and `lights` into the scene. Files are relative to `folder`.
void read_objects(const Field& root, const std::filesystem::path& folder, MaterialReader& materials,
                  ImageLibrary& images, SceneDescription& scene);

}  // namespace raykiln
