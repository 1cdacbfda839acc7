#pragma once

#include "host/json/field.h"
#include "raykiln/settings.h"

namespace raykiln {

spec::Integrator read_integrator(const Field& field);
spec::Image read_image_settings(const Field& field);
spec::Camera read_camera(const Field& field);
spec::Background read_background(const Field& field);

}  // namespace raykiln
