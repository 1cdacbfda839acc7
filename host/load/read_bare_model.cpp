#include "host/load/read_bare_model.h"

#include "host/input/error.h"
#include "host/model/model.h"
#include "host/scene/assembler.h"
#include "host/scene/make_shapes.h"
#include "host/scene/place_camera.h"
#include "host/scene/world_origin.h"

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

Size size_for(double aspect) {
  const auto side = [](double share) {
    return static_cast<uint32_t>(std::lround(std::clamp(1024 * share, 1.0, 1024.0)));
  };
  return {side(aspect), side(1 / aspect)};
}

}  // namespace

SceneDescription read_bare_model(const std::filesystem::path& path) {
  SceneDescription scene;
  ImageLibrary images(scene);
  Model model = read_model({path, ModelRequest::Kind::either, scene, images, true, {}});
  return naming_file(path, [&] {
    Assembler assembler(scene);
    for (Geometry& part : model.parts) assembler.add_part(std::move(part));
    const auto place_parts = [&](const Affine& shift) {
      assembler.forget_uses();
      for (const Model::Placed& placed : model.placements)
        assembler.use(placed.part, {placed.transform.then(shift)});
    };
    place_parts({});
    // The placements themselves may lead far out, as a glTF file's nodes do.
    const Vec3d further = choose_origin(assembler.anchors(), scene);
    const Affine shift{{}, Vec3d{} - further};
    if (further != Vec3d{}) place_parts(shift);
    scene.origin = model.origin + further;
    assembler.finish();
    if (scene.size() == 0) throw InputError("none of its faces has any area");

    scene.image.size = size_for(model.aspect.value_or(4.0 / 3));
    scene.image.display.tone_map = ToneMap::neutral;
    scene.view.vfov = 30;
    scene.view = model.view.value_or(scene.view);
    // A soft dome, and a key light over the camera's left shoulder to bring out the shape.
    scene.background = {Rgb::all(0.02F), {0.62F, 0.68F, 0.8F}};
    for (const Lamp& lamp : model.lamps) scene.lamps.push_back(transformed(lamp, shift));
    dim_to_daylight(scene.lamps, scene.extent());
    const Camera camera = place_camera(scene);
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
