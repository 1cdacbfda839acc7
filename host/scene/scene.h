#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "host/file/source_file.h"
#include "host/image/display.h"
#include "host/image/image.h"
#include "host/scene/geometry.h"
#include "physics/light/background.h"
#include "physics/light/environment.h"
#include "physics/light/lamp.h"
#include "physics/material/material.h"
#include "physics/texture/texture.h"
#include "raykiln/camera.h"

namespace raykiln {

struct ImageSettings {
  Size size{800, 450};
  uint32_t spp = 64;
  bool spp_was_given = false;
  uint32_t max_depth = 50;
  uint64_t seed = 0;
  std::optional<Vec2> sample_at;
  Display display;
};

using spec::Projection;

/// A camera in the user's terms. `place_camera` chooses whatever is absent.
struct View {
  std::optional<Vec3d> from, at, up;
  Projection projection = Projection::perspective;
  double vfov = 40;
  std::optional<double> view_height;
  double aperture = 0;
  std::optional<double> focus_distance;
};

enum class Integrator : uint8_t { path, whitted };

struct Outline;

struct Prototype : Geometry {
  bool is_boundary;  ///< Of a medium, and not a surface.
};

/// Particles that a caller added from arrays. They are a run of the world's spheres.
struct ParticleObject {
  bool is_movable = false;
  size_t first_sphere = 0, spheres = 0;
  std::vector<size_t> hidden;  ///< The caller's particles that have no sphere, rising.
};

/// A validated scene, in the order its file gave it. Its own geometry is the world's.
struct SceneDescription : Geometry {
  ImageSettings image;
  Integrator integrator = Integrator::path;
  View view;
  Background background;
  EnvironmentMap environment;

  /// Shapes and lamps are stored relative to this point, so that a survey far out keeps its detail
  /// in floats. The view is in the user's own coordinates.
  Vec3d origin{};

  std::vector<Prototype> prototypes;
  std::vector<TriangleDetail> details;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<uint32_t> image_words;
  std::vector<Lamp> lamps;
  std::vector<ParticleObject> particle_objects;  ///< By `ParticlesId`.

  std::vector<SourceFile> files;  ///< All that were read for it.
  /// The first file's contents, if it is JSON. Kept samples outlive some changes to it.
  std::shared_ptr<const std::string> text;
  std::set<std::string> warnings;

  bool may_hold_strays =
      false;  ///< Shapes from data may be noise. Those written by hand are meant.
  bool hides_background = false;  ///< From the camera, for an image with alpha.

  /// Stands in for the shapes when a camera is framed, once a session has taken those.
  std::shared_ptr<const Outline> outline;

  /// Without it, only scattering finds light. Tests use that as an independent estimate.
  bool samples_lights = true;

  void note_file(std::filesystem::path path, std::string_view bytes) {
    files.push_back({std::move(path), digest_of(bytes)});
  }

  /// For input that is in no file. The brackets keep its name apart from those of files.
  void note_memory(std::string_view name, std::string_view bytes) {
    note_file("<" + std::string(name) + ">", bytes);
  }

  void warn(std::string message) { warnings.insert(std::move(message)); }

  TexturedColor add_texture(const Texture& texture) {
    textures.push_back(texture);
    return {Rgb::all(1), static_cast<uint32_t>(textures.size() - 1)};
  }

  /// Returns its index.
  uint32_t add_material(const Material& material) {
    materials.push_back(material);
    return static_cast<uint32_t>(materials.size() - 1);
  }

  uint32_t default_material() {
    if (!default_material_) default_material_ = add_material(Lambertian{{Rgb::all(0.5F)}});
    return *default_material_;
  }

  [[nodiscard]] bool glows(MaterialId id) const {
    return id.is_index() && emitter(materials[id.index()]).radiance.color != Rgb{};
  }

  [[nodiscard]] Glass glass(MaterialId id) const {
    return id.is_index() ? glass_of(materials[id.index()]) : Glass{};
  }

 private:
  friend class Rollback;

  std::optional<uint32_t> default_material_;
};

}  // namespace raykiln
