#pragma once

#include "host/scene/read_textures.h"

namespace raykiln {

/// Reads a scene's `materials` table, then resolves what objects say of it.
class MaterialReader {
 public:
  /// The scene's integrator must be set. Image files are relative to `folder`.
  MaterialReader(const Field& root, const std::filesystem::path& folder, Scene& scene);

  /// The index of an object's material: named, written in place, or the default.
  uint32_t material_of(const Field& object);

  Paint paint(const Field& field, Range range) { return textures_.paint(field, range); }

 private:
  uint32_t add(const Field& definition);

  Scene& scene_;
  TextureReader textures_;
  std::map<std::string_view, uint32_t> materials_;
  std::optional<uint32_t> default_material_;
};

}  // namespace raykiln
