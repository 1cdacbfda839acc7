#pragma once

#include <vector>

#include "host/backend/host_scene.h"

namespace raykiln {

/// One byte for each primitive that tells its kinds of material and shape, to sort paths by.
class HitLabels {
 public:
  static constexpr uint32_t miss = Material::Kinds::size * Shapes::size;
  static_assert(miss < 64, "a set of labels is one 64-bit word");

  static constexpr uint32_t of(uint32_t material_tag, uint32_t shape_tag) {
    return material_tag * Shapes::size + shape_tag;
  }
  static bool contains(uint64_t set, uint32_t label) { return (set >> label & 1) != 0; }

  explicit HitLabels(const HostScene& scene) : labels_(scene.primitive_shapes.size() + 1, miss) {
    for (size_t i = 0; i < scene.primitive_shapes.size(); ++i) {
      labels_[i + 1] = static_cast<uint8_t>(
          of(scene.materials[scene.primitive_materials[i]].tag(), scene.primitive_shapes[i].tag()));
    }
  }

  /// `Hit::none` wraps round to the first entry, which saves a branch.
  uint32_t operator[](Hit hit) const { return labels_[hit.primitive + 1]; }

 private:
  std::vector<uint8_t> labels_;
};

}  // namespace raykiln
