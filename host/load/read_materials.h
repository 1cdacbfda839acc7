#pragma once

#include "host/load/definitions.h"
#include "host/load/read_textures.h"

namespace raykiln {

struct MediumFilling {
  float density;
  uint32_t material;
};

/// Reads a scene's `materials` table, then resolves what objects say of it.
class MaterialReader {
 public:
  /// The scene's integrator must be set. Image files are relative to `folder`.
  MaterialReader(const Field& root, const std::filesystem::path& folder, ImageLibrary& images,
                 SceneDescription& scene);

  /// Goes on from an earlier reader, whose definitions must outlive this one.
  MaterialReader(const Definitions& definitions, ImageLibrary& images, SceneDescription& scene);

  [[nodiscard]] const MaterialNames& names() const { return materials_; }

  /// The index of a material that is named or written in place.
  uint32_t material(const Field& field);

  MediumFilling medium(const Field& field);

 private:
  uint32_t add(const Field& definition);

  SceneDescription& scene_;
  TextureReader textures_;
  MaterialNames materials_;
};

}  // namespace raykiln
