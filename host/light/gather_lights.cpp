#include "host/light/gather_lights.h"

#include <map>

#include "host/input/limits.h"
#include "host/light/build_light_tree.h"
#include "host/light/sky_table.h"

namespace raykiln {
namespace {

double brightness(Rgb color) { return (double{color.x} + color.y + color.z) / 3; }

/// Of a flat light, about its normal.
double spread_of(const Emissive& emission) {
  return emission.back_share > 0 ? std::numbers::pi : std::numbers::pi / 2;
}

LightExtent extent_of(const DirectionalLight& light) {
  return {.irradiance = brightness(light.intensity)};
}

LightExtent extent_of(const PointLight& light) {
  LightExtent extent{.box = {light.position, light.position},
                     .intensity = brightness(light.intensity)};
  if (light.outer_versine < 2) {
    extent.axis = light.axis.as<double>();
    extent.spread = std::acos(1.0 - light.outer_versine);
  }
  return extent;
}

/// For a radiance of 1.
LightExtent extent_of(const AreaLight<Sphere>& light) {
  return {.box = bounds(light.shape),
          .intensity = std::numbers::pi * square(double{light.shape.radius})};
}

LightExtent extent_of(const AreaLight<Ellipsoid>& light) {
  const double mean_radius = std::cbrt(light.shape.start.to_world.as<double>().determinant());
  return {.box = bounds(light.shape), .intensity = std::numbers::pi * square(mean_radius)};
}

LightExtent extent_of(const AreaLight<Quad>& light) {
  const Quad& quad = light.shape;
  return {.box = bounds(quad),
          .axis = quad.plane.normal.as<double>(),
          .spread = spread_of(light.emission),
          .intensity = length(cross(quad.u.as<double>(), quad.v.as<double>()))};
}

template <std::derived_from<Triangle> Shape>
LightExtent extent_of(const AreaLight<Shape>& light) {
  const Vec3d across = Vec3(light.shape.area_vector()).as<double>();
  return {.box = bounds(light.shape),
          .axis = normalize(across),
          .spread = spread_of(light.emission),
          .intensity = length(across) / 2};
}

/// Estimates how bright textured colours are. Only the noise depends on the answer.
class BrightnessMeter {
 public:
  explicit BrightnessMeter(Palette<> palette) : palette_(palette) {}

  double of(TexturedColor input, const Box& place) {
    if (!input.is_textured()) return brightness(input.color);
    const auto [known, is_new] =
        means_.emplace(input.texture, 1e-6);  // In case all samples are dark.
    constexpr uint32_t samples = 1024;
    for (uint32_t i = 0; is_new && i < samples; ++i) {
      const Sampler sampler(0, i);
      const Vec2 uv = sampler.draw_2d(Purpose::on_light, 0);
      const Vec3 point =
          place.low + place.size() * Vec3{uv.x, uv.y, sampler.draw_1d(Purpose::on_light, 1)};
      known->second +=
          brightness(palette_.color_at({Rgb::all(1), input.texture}, {point, uv})) / samples;
    }
    return brightness(input.color) * known->second;
  }

 private:
  Palette<> palette_;
  std::map<uint32_t, double> means_;
};

/// Lets a path that runs into a light find its leaf.
void point_back_to_leaves(HostScene& scene) {
  for (uint32_t node = 0; node < scene.light_nodes.size(); ++node) {
    if (scene.light_nodes[node].first_child != 0) continue;
    scene.lights[scene.light_nodes[node].light].visit([&]<class Kind>(const Kind& light) {
      if constexpr (HasShape<Kind>) {
        scene.constants.has_area_lights = true;
        scene.primitive_lights.resize(scene.primitive_materials.size(), Hit::none);
        scene.primitive_lights[light.primitive] = node;
      } else if constexpr (std::same_as<Kind, EnvironmentLight>) {
        scene.constants.environment_leaf = node;
      }
    });
  }
}

}  // namespace

void gather_lights(HostScene& scene) {
  std::vector<LightExtent> extents;
  const auto add = [&](const Light& light, const LightExtent& extent) {
    if (!(extent.intensity + extent.irradiance > 0)) return;
    scene.lights.push_back(light);
    extents.push_back(extent);
  };
  for (const Lamp& lamp : scene.lamps)
    lamp.source.visit([&](const auto& source) { add(source, extent_of(source)); });

  if (scene.constants.environment.exists()) {
    if (const auto table = build_sky_table(scene.constants.environment, scene.image_words))
      add(table->light, {.irradiance = table->irradiance});
  }

  BrightnessMeter meter(palette_of(view_of(scene)));
  Shapes::for_each([&]<class Shape>() {
    if constexpr (std::constructible_from<Light, AreaLight<Shape>>) {
      uint32_t primitive = scene.constants.first_primitive[Shapes::tag_of<Shape>()];
      for (const Shape& shape : scene.shapes.of<Shape>()) {
        const MaterialId material = scene.primitive_materials[primitive++];
        if (!material.is_index() || extents.size() >= limits::sampled_lights) continue;
        const Emissive emission = emitter(scene.materials[material.index()]);
        if (emission.radiance.color == Rgb{}) continue;
        const AreaLight<Shape> light{shape, emission, primitive - 1};
        LightExtent extent = extent_of(light);
        extent.intensity *= meter.of(emission.radiance, extent.box);
        add(light, extent);
      }
    }
  });
  if (extents.empty()) return;
  scene.constants.light_count = static_cast<uint32_t>(extents.size());
  scene.light_nodes = build_light_tree(extents);
  point_back_to_leaves(scene);
}

}  // namespace raykiln
