#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "host/scene/field.h"
#include "host/scene/scene.h"

namespace raykiln {

/// Reads a scene's `textures` and `materials` tables, then resolves what objects say of them.
class MaterialReader {
 public:
  MaterialReader(const Field& root, Scene& scene);

  /// The index of an object's material: named, written in place, or the default.
  uint32_t material_of(const Field& object);

  /// A texture, named or written in place, whose values must lie in `range`.
  [[nodiscard]] Rgb texture(Field field, Range range) const;

 private:
  uint32_t add(const Field& definition);

  Scene& scene_;
  std::map<std::string_view, Field> textures_;
  std::map<std::string_view, uint32_t> materials_;
  std::optional<uint32_t> default_material_;
};

}  // namespace raykiln
