#pragma once

#include <filesystem>
#include <string_view>

#include "host/scene/scene.h"

namespace raykiln {

struct Definitions;

/// Reads and validates a scene file, or a bare mesh or particle file. Throws `InputError`. If
/// `kept` is given, it receives the names of materials and textures.
SceneDescription read_scene(const std::filesystem::path& path, Definitions* kept = nullptr);

/// The same, for text that stands in for the file at `path`.
SceneDescription parse_scene(std::string_view text, const std::filesystem::path& path,
                             Definitions* kept = nullptr);

/// Whether an existing file is a scene or a model, valid or not.
bool holds_scene(const std::filesystem::path& path);

}  // namespace raykiln
