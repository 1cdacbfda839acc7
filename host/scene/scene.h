#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "host/file/source_file.h"
#include "host/image/display.h"
#include "host/image/image.h"
#include "host/scene/geometry.h"
#include "raykiln/light/background.h"
#include "raykiln/light/environment.h"
#include "raykiln/light/lamp.h"
#include "raykiln/material/material.h"
#include "raykiln/texture/texture.h"

namespace raykiln {

struct ImageSettings {
  Size size{800, 450};
  uint32_t spp = 64;
  uint32_t max_depth = 50;
  uint64_t seed = 0;
  std::optional<Vec2> sample_at;
  Display display;
};

enum class Projection : uint8_t { perspective, orthographic };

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

struct Prototype : Geometry {
  bool is_boundary;  ///< Of a medium, and not a surface.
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

  std::vector<SourceFile> files;  ///< All that were read for it.
  std::set<std::string> warnings;

  bool may_hold_strays =
      false;  ///< Shapes from data may be noise. Those written by hand are meant.
  bool hides_background = false;  ///< From the camera, for an image with alpha.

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

  Paint add_texture(const Texture& texture) {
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
