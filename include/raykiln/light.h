#pragma once

#include <optional>
#include <variant>

#include "raykiln/camera.h"
#include "raykiln/texture.h"

// Only the Whitted integrator reads `ambient`, and `specular`, whose default is `intensity`.

namespace raykiln::spec {

struct DirectionalLight {
  Vector direction;  ///< The way the light travels.
  Color intensity;
  Color ambient = 0;
  std::optional<Color> specular{};
};

struct PointLight {
  Vector position;
  Color intensity;
  Color ambient = 0;
  std::optional<Color> specular{};
};

struct SpotLight {
  Vector position, direction;
  Color intensity;
  double inner_angle, outer_angle;  ///< Half angles, in degrees.
  Color ambient = 0;
  std::optional<Color> specular{};
};

using Light = std::variant<DirectionalLight, PointLight, SpotLight>;

}  // namespace raykiln::spec
