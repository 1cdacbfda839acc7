#pragma once

#include <functional>
#include <string_view>

#include "host/builder/definitions.h"
#include "raykiln/material.h"

namespace raykiln {

/// Calls `use` with what the `material` of a caller's arrays means: a name, JSON in braces, or
/// nothing. Errors start with `kind`.
void with_material_text(std::string_view kind, std::string_view text,
                        const Definitions& definitions,
                        const std::function<void(const spec::MaterialChoice&)>& use);

}  // namespace raykiln
