#pragma once

#include <filesystem>
#include <optional>

#include "host/scene/affine.h"
#include "host/scene/image_library.h"
#include "host/scene/scene.h"

namespace raykiln {

/// What a mesh or particle file holds.
struct Model {
  struct Placed {
    size_t part;
    Affine transform;
  };

  std::vector<Geometry> parts;
  std::vector<Placed> placements;
  std::vector<Lamp> lamps;
  std::optional<View> view;
  std::optional<double> aspect;  ///< The width over the height, that the view was made for.

  /// Coordinates are relative to this, so that a survey far from its origin keeps its detail.
  Vec3d origin{};

  static Model of(Geometry part, Vec3d origin) {
    Model model{.placements = {{0, {}}}, .origin = origin};
    model.parts.push_back(std::move(part));
    return model;
  }
};

/// What a reader is asked for, and where it puts materials, textures, details and warnings.
struct ModelRequest {
  enum class Kind : uint8_t { mesh, particles, either };

  std::filesystem::path path;
  Kind kind;
  SceneDescription& scene;
  ImageLibrary& images;
  bool wants_materials = true;
  std::optional<float> radius;  ///< For every particle, in place of the file's.

  void warn(std::string_view message) const {
    scene.warn(path.string() + ": " + std::string(message));
  }
};

/// By the file's extension, after any `.gz`. Throws `InputError`, whose message names the file.
Model read_model(const ModelRequest& request);

bool is_model_file(const std::filesystem::path& path);

/// Those that suit `kind`, between commas.
std::string model_extensions(ModelRequest::Kind kind);

// Each format's reader, given the file's bytes.
Model read_obj(std::string_view bytes, const ModelRequest& request);
Model read_ply(std::string_view bytes, const ModelRequest& request);
Model read_gltf(std::string_view bytes, const ModelRequest& request);
Model read_stl(std::string_view bytes, const ModelRequest& request);
Model read_xyz(std::string_view bytes, const ModelRequest& request);
Model read_pdb(std::string_view bytes, const ModelRequest& request);
Model read_pdb_assembly(std::string_view bytes, const ModelRequest& request);
Model read_cif(std::string_view bytes, const ModelRequest& request);
Model read_gro(std::string_view bytes, const ModelRequest& request);
Model read_lammps_dump(std::string_view bytes, const ModelRequest& request);

}  // namespace raykiln
