#include "host/api/renderer.h"

#include "host/api/scene_state.h"
#include "host/input/require_each.h"
#include "host/load/override.h"
#include "host/scene/outline.h"
#include "host/scene/place_camera.h"

// The scene's side of a `Renderer`. renders.cpp has the renders.

namespace raykiln {
namespace {

/// All that framing a camera and naming a checkpoint need.
SceneDescription settings_of(const SceneDescription& scene) {
  SceneDescription settings;
  settings.image = scene.image;
  settings.integrator = scene.integrator;
  settings.view = scene.view;
  settings.origin = scene.origin;
  settings.particle_objects = scene.particle_objects;
  settings.files = scene.files;
  settings.text = scene.text;
  settings.hides_background = scene.hides_background;
  settings.outline = scene.outline;
  return settings;
}

void check_positions(std::span<const float> positions, const ParticleObject& object) {
  if (const size_t expected = 3 * (object.spheres + object.hidden.size());
      positions.size() != expected)
    throw InputError("positions: expected {} numbers, as before, found {}", expected,
                     positions.size());
  require_each("positions", positions, any_coordinate);
}

}  // namespace

Renderer::Renderer(Scene scene,  // NOLINT(performance-unnecessary-value-param): it is used up.
                   const SessionOptions& options, const Tuning& tuning, const Cluster& cluster)
    : scene_(std::move(description_of(scene))),
      path_(state_of(scene).definitions->path),
      chooses_device_(options.device == "auto"),
      tuning_(tuning),
      cluster_(cluster),
      device_(find_device(options.device).share(cluster.at_gpus.index, cluster.at_gpus.count)) {
  if (std::ranges::count_if(scene_.particle_objects, &ParticleObject::is_movable) >
      limits::movable_objects)
    throw InputError("particles: expected at most {} movable objects", limits::movable_objects);
  if (is_automatic(scene_.view)) scene_.outline = std::make_shared<Outline>(Outline::of(scene_));
}

void Renderer::build_for_many_renders(const Say& say) {
  if (!scene_.outline) scene_.outline = std::make_shared<Outline>(Outline::of(scene_));
  settle_device(say);
  build(say);
}

void Renderer::set(const Overrides& overrides) {
  SceneDescription changed = scene_;
  apply_overrides(overrides, path_, changed);
  scene_ = std::move(changed);
}

void Renderer::move(ParticlesId particles, std::span<const float> positions) {
  if (particles.index >= scene_.particle_objects.size())
    throw InputError("particles: they are not of this session's scene");
  const ParticleObject& object = scene_.particle_objects[particles.index];
  if (!object.is_movable) throw InputError("particles: to move them, add them with `movable` set");
  check_positions(positions, object);
  held_.built->move(particles.index, positions, scene_.origin);
  const std::string name = fmt::format("positions of particles {}", particles.index);
  std::erase_if(scene_.files,
                [&](const SourceFile& file) { return file.path == "<" + name + ">"; });
  scene_.note_memory(name,
                     {reinterpret_cast<const char*>(positions.data()), positions.size_bytes()});
}

void Renderer::settle_device(const Say& say) {
  if (held_.built) return;
  if (!device_.caveat.empty()) say(device_.caveat);
  if (chooses_device_ && device_.kind == Device::Kind::cuda)
    device_ = fitting_device(device_, cluster_.at_gpus.count > 1, scene_, tuning_, say);
}

void Renderer::build(const Say& say) {
  if (held_.built) return;
  held_ = build_on(device_, std::exchange(scene_, settings_of(scene_)), tuning_,
                   chooses_device_ ? say : nullptr);
}

}  // namespace raykiln
