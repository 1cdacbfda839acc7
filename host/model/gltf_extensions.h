#pragma once

#include "host/json/parse_json.h"
#include "host/model/model.h"

namespace raykiln::gltf {

/// Warns of each extension that the file uses and raykiln lacks. Throws `InputError` if one is
/// required, and may change more than the look of surfaces and lights.
void check_extensions(const Json& root, const ModelRequest& request);

}  // namespace raykiln::gltf
