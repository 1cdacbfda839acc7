#pragma once

#include "host/builder/definitions.h"
#include "host/builder/parameter.h"
#include "host/scene/image_library.h"
#include "raykiln/settings.h"

namespace raykiln {

ImageSettings make_image_settings(const spec::Image& image, const Parameter& at);
View make_view(const spec::Camera& camera, const Parameter& at);

struct Surroundings {
  Background background;
  EnvironmentMap environment;
};

Surroundings make_surroundings(const spec::Background& background, const Definitions& definitions,
                               ImageLibrary& images);

}  // namespace raykiln
