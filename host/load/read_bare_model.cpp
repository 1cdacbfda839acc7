#include "host/load/read_bare_model.h"

#include "host/builder/scene_draft.h"

namespace raykiln {
namespace {

/// glTF's lights are in candela and lux, for a camera that chooses its exposure. They are dimmed
/// together until the middle of the model gets no more than a white surface can show.
void dim_to_daylight(std::vector<Lamp>& lamps, const Box& extent) {
  const double nearest = length(extent.size().as<double>()) / 4;
  double irradiance = 0;
  for (const Lamp& lamp : lamps) {
    const double distance =
        lamp.source.is<PointLight>()
            ? std::max<double>(length(lamp.source.as<PointLight>().position - extent.center()),
                               nearest)
            : 1;
    irradiance += max_component(lamp.specular) / square(distance);
  }
  const auto dimming = static_cast<float>(std::min(2 / irradiance, 1.0));
  for (Lamp& lamp : lamps) {
    lamp.source = lamp.source.visit([dimming](auto source) {
      source.intensity = dimming * source.intensity;
      return decltype(Lamp::source)(source);
    });
  }
}

spec::Image image_for(double aspect) {
  const auto side = [](double share) {
    return static_cast<uint32_t>(std::lround(std::clamp(1024 * share, 1.0, 1024.0)));
  };
  return {.width = side(aspect), .height = side(1 / aspect), .tonemap = ToneMap::neutral};
}

}  // namespace

SceneDescription read_bare_model(const std::filesystem::path& path) {
  SceneDescription scene;
  ImageLibrary images(scene);
  Model model = read_model({path, ModelRequest::Kind::either, scene, images, true, {}});
  return naming_file(path, [&] {
    Definitions definitions{path};
    SceneDraft draft(spec::Integrator::path, definitions, scene);
    draft.set_image(image_for(model.aspect.value_or(4.0 / 3)));
    draft.set_camera({.vfov = 30});
    // A soft dome, and a key light over the camera's left shoulder to bring out the shape.
    draft.set_background(spec::GradientBackground{.bottom = 0.02, .top = {0.62, 0.68, 0.8}});
    draft.show_only(std::move(model));
    const Camera camera = draft.finish();
    dim_to_daylight(scene.lamps, scene.extent());
    if (scene.lamps.empty()) {
      scene.lamps.push_back(
          {DirectionalLight{{3.3F, 3.1F, 2.8F},
                            normalize(camera.frame.to_world({0.6F, -0.6F, 0.7F}))},
           {},
           {}});
    }
    return std::move(scene);
  });
}

}  // namespace raykiln
