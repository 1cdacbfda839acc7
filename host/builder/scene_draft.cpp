#include "host/builder/scene_draft.h"

#include <algorithm>

#include "host/builder/lamps.h"
#include "host/builder/settings.h"
#include "host/scene/make_shapes.h"
#include "host/scene/place_camera.h"
#include "host/scene/rollback.h"
#include "host/scene/world_origin.h"

namespace raykiln {

SceneDraft::SceneDraft(spec::Integrator integrator, Definitions& definitions,
                       SceneDescription& scene)
    : definitions_(definitions),
      scene_(scene),
      images_(scene),
      textures_(definitions, images_, scene),
      placer_(definitions, materials_, images_, scene) {
  scene.integrator = integrator == spec::Integrator::path ? Integrator::path : Integrator::whitted;
}

SceneDraft::SceneDraft(const SceneDraft& other, SceneDescription& scene)
    : definitions_(other.definitions_),
      scene_(scene),
      images_(other.images_, scene),
      textures_(other.textures_, images_, scene),
      placer_(other.placer_, materials_, images_, scene),
      lights_(other.lights_),
      objects_(other.objects_),
      arrays_(other.arrays_),
      particle_arrays_(other.particle_arrays_),
      depth_was_given_(other.depth_was_given_) {}

template <class Change>
void SceneDraft::all_or_nothing(Change change) {
  const ObjectPlacer::Mark mark = placer_.mark();
  try {
    Rollback rollback(scene_);
    change();
    rollback.keep();
  } catch (...) {
    images_.forget_removed();
    textures_.forget_removed();
    placer_.go_back(mark);
    throw;
  }
}

void SceneDraft::set_image(const spec::Image& image) {
  scene_.image = make_image_settings(image, Parameter("image"));
  depth_was_given_ = image.max_depth.has_value();
}

void SceneDraft::set_camera(const spec::Camera& camera) {
  SceneDescription empty;
  empty.view = make_view(camera, Parameter("camera"));
  // A camera that has a position does not depend on the objects, so its mistakes need not wait.
  if (camera.from) located(Parameter(), [&] { check_camera(empty); });
  scene_.view = empty.view;
}

void SceneDraft::set_background(const spec::Background& background) {
  all_or_nothing([&] {
    const Surroundings surroundings = make_surroundings(background, definitions_, images_);
    scene_.background = surroundings.background;
    scene_.environment = surroundings.environment;
  });
}

void SceneDraft::define_textures(const ByName<spec::Texture>& textures) {
  ByName<spec::Texture>& defined = definitions_.textures;
  for (const auto& [name, texture] : textures) require_new(defined, Parameter("textures"), name);
  all_or_nothing([&] {
    try {
      defined.insert(textures.begin(), textures.end());
      for (const auto& [name, texture] : textures) textures_.check(name);
    } catch (...) {
      for (const auto& [name, texture] : textures) defined.erase(name);
      throw;
    }
  });
}

void SceneDraft::define_groups(const ByName<ObjectList>& groups) {
  all_or_nothing([&] { placer_.define_groups(groups); });
}

void SceneDraft::define_material(const std::string& name, const spec::Material& material) {
  const Parameter table("materials");
  ByName<uint32_t>& defined = definitions_.materials;
  require_new(defined, table, name);
  // A file's names come in order.
  all_or_nothing(
      [&] { defined.emplace_hint(defined.end(), name, materials_.add(material, table[name])); });
}

void SceneDraft::add(const LazyList<spec::Light>& lights) {
  all_or_nothing([&] {
    place(lights, lights_.count);
    lights_.lists.push_back(lights);
    lights_.count += lights.size;
  });
}

void SceneDraft::add(const ObjectList& objects) {
  all_or_nothing([&] {
    place(objects, objects_.count);
    objects_.lists.push_back(objects);
    objects_.count += objects.size;
  });
}

ParticlesId SceneDraft::add(const Particles& particles, const spec::MaterialChoice& material) {
  all_or_nothing(
      [&] { arrays_.push_back(make_array_object(particles, material, materials_, scene_)); });
  return {particle_arrays_++};
}

void SceneDraft::add(const Mesh& mesh, const spec::MaterialChoice& material) {
  all_or_nothing([&] { arrays_.push_back(make_array_object(mesh, material, materials_, scene_)); });
}

void SceneDraft::place(const LazyList<spec::Light>& lights, size_t first) {
  const Parameter list("lights");
  for (size_t i = 0; i < lights.size; ++i)
    scene_.lamps.push_back(make_lamp(lights.item(i), list[first + i], scene_.origin));
}

void SceneDraft::place(const ObjectList& objects, size_t first) {
  const Parameter list("objects");
  for (size_t i = 0; i < objects.size; ++i) placer_.place(objects.item(i), list[first + i]);
}

void SceneDraft::show_only(Model model) {
  Assembler assembler(scene_);
  for (Geometry& part : model.parts) assembler.add_part(std::move(part));
  const auto place_parts = [&](const Affine& shift) {
    assembler.forget_uses();
    for (const Model::Placed& placed : model.placements)
      located(Parameter(), [&] { assembler.use(placed.part, {placed.transform.then(shift)}); });
  };
  place_parts({});
  // The placements themselves may lead far out, as a glTF file's nodes do.
  const Vec3d further = choose_origin(assembler.anchors(), scene_);
  const Affine shift{{}, Vec3d{} - further};
  if (further != Vec3d{}) place_parts(shift);
  scene_.origin = model.origin + further;
  assembler.finish();
  if (scene_.size() == 0) Parameter().fail("none of its faces has any area");
  scene_.view = model.view.value_or(scene_.view);
  for (const Lamp& lamp : model.lamps) scene_.lamps.push_back(transformed(lamp, shift));
}

/// Places everything anew, since shifting floats would not bring back what they have lost.
void SceneDraft::move_origin(Vec3d origin) {
  scene_.origin = origin;
  placer_.clear_world();
  const auto place_all = [&](const auto& added) {
    size_t first = 0;
    for (const auto& list : added.lists) {
      this->place(list, first);
      first += list.size;
    }
  };
  place_all(lights_);
  place_all(objects_);
}

Camera SceneDraft::finish() {
  if (const Vec3d origin = placer_.best_origin(); origin != Vec3d{}) move_origin(origin);
  placer_.finish();
  for (ArrayObject& object : arrays_) place_array_object(std::move(object), scene_);
  // Light in a dense white cloud scatters thousands of times, and roulette ends it in any other.
  if (!depth_was_given_ && std::ranges::any_of(scene_.materials, &Material::is<Isotropic>))
    scene_.image.max_depth = limits::depth;
  return located(Parameter(), [&] { return place_camera(scene_); });
}

}  // namespace raykiln
