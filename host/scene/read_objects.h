#pragma once

#include "host/scene/image_library.h"
#include "host/scene/read_materials.h"

namespace raykiln {

/// Reads `objects` and `groups` into the scene. Files are relative to `folder`.
void read_objects(const Field& root, const std::filesystem::path& folder, MaterialReader& materials,
                  ImageLibrary& images, SceneDescription& scene);

}  // namespace raykiln
