#include "host/builder/lamps.h"

namespace raykiln {
namespace {

/// Makes the source of each kind of light.
struct SourceMaker {
  const Parameter& at;
  Vec3d origin;
  Rgb intensity;

  DirectionalLight operator()(const spec::DirectionalLight& light) const {
    return {intensity, direction(light.direction)};
  }

  PointLight operator()(const spec::PointLight& light) const {
    return {intensity, position(light.position)};
  }

  PointLight operator()(const spec::SpotLight& light) const {
    const double inner = at["inner_angle"].number(light.inner_angle, {0, 180});
    const double outer = at["outer_angle"].number(light.outer_angle, {0, 180});
    if (outer < inner)
      at["outer_angle"].expected(R"(an angle no less than "inner_angle")", fmt::to_string(outer));
    constexpr double degree = std::numbers::pi / 180;
    return PointLight::spot(intensity, position(light.position), direction(light.direction),
                            inner * degree, outer * degree);
  }

  [[nodiscard]] Vec3 position(const spec::Vector& given) const {
    return (at["position"].point(given) - origin).as<float>();
  }

  [[nodiscard]] Vec3 direction(const spec::Vector& given) const {
    return at["direction"].direction(given).as<float>();
  }
};

}  // namespace

Lamp make_lamp(const spec::Light& light, const Parameter& at, Vec3d origin) {
  return std::visit(
      [&](const auto& kind) {
        const Rgb intensity = at["intensity"].color(kind.intensity, any_radiance);
        return Lamp{SourceMaker{at, origin, intensity}(kind),
                    at["ambient"].color(kind.ambient, any_radiance),
                    at["specular"].color(kind.specular.value_or(kind.intensity), any_radiance)};
      },
      light);
}

}  // namespace raykiln
