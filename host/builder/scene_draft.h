#pragma once

#include "host/builder/array_object.h"
#include "host/builder/object_placer.h"
#include "physics/scene/camera.h"
#include "raykiln/light.h"
#include "raykiln/settings.h"

namespace raykiln {

/// The body of `SceneBuilder`, which the readers of files call too. It checks typed values and
/// works them into a scene. A call that fails throws `ParameterError` and, `finish` aside, changes
/// nothing.
class SceneDraft {
 public:
  /// Fills `scene` and `definitions`, whose `path` must be set.
  SceneDraft(spec::Integrator integrator, Definitions& definitions, SceneDescription& scene);

  /// For a copy of the other's scene. They share their definitions.
  SceneDraft(const SceneDraft& other, SceneDescription& scene);

  SceneDraft(const SceneDraft&) = delete;
  SceneDraft& operator=(const SceneDraft&) = delete;

  void set_image(const spec::Image& image);
  void set_camera(const spec::Camera& camera);
  void set_background(const spec::Background& background);

  // Those of one table may name each other.
  void define_textures(const ByName<spec::Texture>& textures);
  void define_groups(const ByName<ObjectList>& groups);

  void define_material(const std::string& name, const spec::Material& material);

  // The lists must last until `finish`.
  void add(const LazyList<spec::Light>& lights);
  void add(const ObjectList& objects);

  ParticlesId add(const Particles& particles, const spec::MaterialChoice& material);
  void add(const Mesh& mesh, const spec::MaterialChoice& material);

  /// Makes a file's model, with its lamps and its view, all that the scene holds.
  void show_only(Model model);

  /// Completes the scene, after which the draft is of no more use. Returns its camera.
  Camera finish();

 private:
  template <class Change>
  void all_or_nothing(Change change);
  void place(const LazyList<spec::Light>& lights, size_t first);
  void place(const ObjectList& objects, size_t first);
  void move_origin(Vec3d origin);

  /// What has been added to one of the scene's lists.
  template <class Item>
  struct Added {
    std::vector<LazyList<Item>> lists;
    size_t count = 0;
  };

  Definitions& definitions_;
  SceneDescription& scene_;
  ImageLibrary images_;
  TextureMaker textures_;
  MaterialMaker materials_{definitions_, textures_, scene_};
  ObjectPlacer placer_;
  Added<spec::Light> lights_;
  Added<spec::Object> objects_;
  std::vector<ArrayObject> arrays_;
  uint32_t particle_arrays_ = 0;
  bool depth_was_given_ = false;
};

}  // namespace raykiln
