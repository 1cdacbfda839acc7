#include "host/load/read_lights.h"

#include "host/load/read_values.h"

namespace raykiln {
namespace {

/// Checks the keys too.
spec::Color read_intensity(const Field& field, Field::Names own_keys) {
  field.allow_keys(own_keys, {"type", "intensity", "ambient", "specular"});
  return read_color(field["intensity"]);
}

spec::Light read_directional_light(const Field& field) {
  const spec::Color intensity = read_intensity(field, {"direction"});
  return spec::DirectionalLight{read_vector(field["direction"]), intensity};
}

spec::Light read_point_light(const Field& field) {
  const spec::Color intensity = read_intensity(field, {"position"});
  return spec::PointLight{read_vector(field["position"]), intensity};
}

spec::Light read_spot_light(const Field& field) {
  const spec::Color intensity =
      read_intensity(field, {"position", "direction", "inner_angle", "outer_angle"});
  return spec::SpotLight{read_vector(field["position"]), read_vector(field["direction"]), intensity,
                         read_number(field["inner_angle"]), read_number(field["outer_angle"])};
}

}  // namespace

spec::Light read_light(const Field& field) {
  const auto read =
      field["type"].choice<decltype(&read_point_light)>({{"directional", read_directional_light},
                                                         {"point", read_point_light},
                                                         {"spot", read_spot_light}});
  spec::Light light = read(field);
  std::visit(
      [&](auto& kind) {
        read_optional(field, "ambient", kind.ambient, read_color);
        read_optional(field, "specular", kind.specular, read_color);
      },
      light);
  return light;
}

}  // namespace raykiln
