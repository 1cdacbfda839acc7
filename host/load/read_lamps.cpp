#include "host/load/read_lamps.h"

namespace raykiln {
namespace {

using Source = decltype(Lamp::source);

/// Checks the keys too.
Rgb read_intensity(const Field& field, Field::Names own_keys) {
  field.allow_keys(own_keys, {"type", "intensity", "ambient", "specular"});
  return field["intensity"].color(any_radiance);
}

Vec3 read_position(const Field& field, Vec3d origin) {
  return (field["position"].point() - origin).as<float>();
}

Source read_directional(const Field& field, Vec3d /*origin*/) {
  return DirectionalLight{read_intensity(field, {"direction"}),
                          field["direction"].direction().as<float>()};
}

Source read_point(const Field& field, Vec3d origin) {
  return PointLight{read_intensity(field, {"position"}), read_position(field, origin)};
}

Source read_spot(const Field& field, Vec3d origin) {
  const Rgb intensity =
      read_intensity(field, {"position", "direction", "inner_angle", "outer_angle"});
  const double inner = field["inner_angle"].number({0, 180});
  const double outer = field["outer_angle"].number({0, 180});
  if (outer < inner) field["outer_angle"].expected(R"(an angle no less than "inner_angle")");
  constexpr double degree = std::numbers::pi / 180;
  return PointLight::spot(intensity, read_position(field, origin),
                          field["direction"].direction().as<float>(), inner * degree,
                          outer * degree);
}

}  // namespace

Lamp read_lamp(const Field& field, Vec3d origin) {
  const auto read = field["type"].choice<Source (*)(const Field&, Vec3d)>(
      {{"directional", read_directional}, {"point", read_point}, {"spot", read_spot}});
  const Source source = read(field, origin);
  const auto ambient = field.find("ambient");
  return {source, ambient ? ambient->color(any_radiance) : Rgb{},
          field.find("specular").value_or(field["intensity"]).color(any_radiance)};
}

}  // namespace raykiln
