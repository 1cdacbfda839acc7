#pragma once

#include <filesystem>

#include "host/json/parse_json.h"

namespace raykiln {

/// Refuses what tinygltf would silently drop or crash on, and required extensions that raykiln
/// lacks. Throws `InputError`.
void check_gltf_outline(const Json& root, const std::filesystem::path& folder);

/// tinygltf reads a plus in a file's name as a space. True if any needed escaping.
bool escape_plus_signs(Json& root);

}  // namespace raykiln
