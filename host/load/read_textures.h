#pragma once

#include "host/json/field.h"
#include "raykiln/texture.h"

namespace raykiln {

/// A colour, a texture's name, or a texture written in place.
spec::Texture read_texture(const Field& field);

}  // namespace raykiln
