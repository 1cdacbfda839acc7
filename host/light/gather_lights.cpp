#include "host/light/gather_lights.h"

#include <map>

#include "host/light/build_light_tree.h"

namespace raykiln {
namespace {

double brightness(Rgb color) { return (double{color.x} + color.y + color.z) / 3; }

LightExtent extent_of(const DirectionalLight& light) {
  return {.irradiance = brightness(light.intensity)};
}

LightExtent extent_of(const PointLight& light) {
  LightExtent extent{.box = {light.position, light.position},
                     .intensity = brightness(light.intensity)};
  if (light.cos_outer > -1) {
    extent.axis = light.axis.as<double>();
    extent.spread = std::acos(double{light.cos_outer});
  }
  return extent;
}

/// For a radiance of 1.
LightExtent extent_of(const AreaLight<Sphere>& light) {
  return {.box = bounds(light.shape),
          .intensity = std::numbers::pi * square(double{light.shape.radius})};
}

LightExtent extent_of(const AreaLight<Ellipsoid>& light) {
  const double mean_radius = std::cbrt(light.shape.from_unit.as<double>().determinant());
  return {.box = bounds(light.shape), .intensity = std::numbers::pi * square(mean_radius)};
}

LightExtent extent_of(const AreaLight<Quad>& light) {
  const Quad& quad = light.shape;
  return {.box = bounds(quad),
          .axis = quad.plane.normal.as<double>(),
          .spread = light.emission.back_share > 0 ? std::numbers::pi : std::numbers::pi / 2,
          .intensity = length(cross(quad.u.as<double>(), quad.v.as<double>()))};
}

/// Estimates how bright paints are. Only the noise depends on the answer.
class BrightnessMeter {
 public:
  explicit BrightnessMeter(Palette palette) : palette_(palette) {}

  double of(Paint paint, const Box& place) {
    if (!paint.is_textured()) return brightness(paint.color);
    const auto [known, is_new] =
        means_.emplace(paint.texture, 1e-6);  // In case all samples are dark.
    constexpr uint32_t samples = 1024;
    for (uint32_t i = 0; is_new && i < samples; ++i) {
      const Sampler sampler(0, i);
      const Vec2 uv = sampler.draw_2d(Purpose::on_light, 0);
      const Vec3 point =
          place.low + place.size() * Vec3{uv.x, uv.y, sampler.draw_1d(Purpose::on_light, 1)};
      known->second += brightness(palette_.color_at(paint, {point, uv})) / samples;
    }
    return known->second;
  }

 private:
  Palette palette_;
  std::map<uint32_t, double> means_;
};

}  // namespace

void gather_lights(HostScene& scene) {
  std::vector<LightExtent> extents;
  const auto add = [&](const Light& light, const LightExtent& extent) {
    if (extent.intensity + extent.irradiance == 0) return;
    scene.lights.push_back(light);
    extents.push_back(extent);
  };
  for (const Lamp& lamp : scene.lamps)
    lamp.source.visit([&](const auto& source) { add(source, extent_of(source)); });

  BrightnessMeter meter(palette_of(view_of(scene)));
  for (uint32_t primitive = 0; primitive < scene.primitive_shapes.size(); ++primitive) {
    const Material& material = scene.materials[scene.primitive_materials[primitive]];
    if (!material.is<Emissive>()) continue;
    scene.primitive_shapes[primitive].visit(scene.shapes, [&]<class Shape>(const Shape& shape) {
      if constexpr (std::constructible_from<Light, AreaLight<Shape>>) {
        const AreaLight<Shape> light{shape, material.as<Emissive>(), primitive};
        LightExtent extent = extent_of(light);
        extent.intensity *= meter.of(light.emission.radiance, extent.box);
        add(light, extent);
      }
    });
  }
  if (extents.empty()) return;

  scene.light_nodes = build_light_tree(extents);
  scene.primitive_lights.assign(scene.primitive_shapes.size(), Hit::none);
  for (uint32_t node = 0; node < scene.light_nodes.size(); ++node) {
    if (scene.light_nodes[node].first_child != 0) continue;
    scene.lights[scene.light_nodes[node].light].visit([&]<class Kind>(const Kind& light) {
      if constexpr (HasShape<Kind>) scene.primitive_lights[light.primitive] = node;
    });
  }
}

}  // namespace raykiln
