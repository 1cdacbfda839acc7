#pragma once

#include <filesystem>

#include "host/json/parse_json.h"

// A glTF file's JSON, before tinygltf reads it.

namespace raykiln::gltf {

/// Empty if the object has no such list.
const Json& list_in(const Json& object, std::string_view key);

/// Refuses what tinygltf would silently drop or crash on. Throws `InputError`.
void check_outline(const Json& root, const std::filesystem::path& folder);

/// Rewrites what is valid but tinygltf would refuse or misread. True if there was any.
bool mend_outline(Json& root);

}  // namespace raykiln::gltf
