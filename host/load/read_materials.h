#pragma once

#include "host/json/field.h"
#include "raykiln/material.h"

namespace raykiln {

spec::Material read_material(const Field& field);

/// A material's name, or a material written in place.
spec::MaterialChoice read_material_choice(const Field& field);

spec::Medium read_medium(const Field& field);

}  // namespace raykiln
