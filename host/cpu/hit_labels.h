#pragma once

#include <array>
#include <vector>

#include "host/scene/host_scene.h"
#include "physics/scene/shading.h"

namespace raykiln {

/// One byte for each primitive that tells its kinds of material and shape, to sort paths by. To
/// these, a hit inside an instance has the shape `Instance`.
class HitLabels {
 public:
  static constexpr uint32_t miss = Material::Kinds::size * Shapes::size;
  static_assert(miss < 256);

  using Set = std::array<bool, miss + 1>;

  static constexpr uint32_t of(uint32_t material_tag, uint32_t shape_tag) {
    return material_tag * Shapes::size + shape_tag;
  }

  explicit HitLabels(const SceneView& scene)
      : scene_(scene), labels_(scene.constants.first_primitive.back() + 1, miss) {
    for (uint32_t shape = 0; shape < Shapes::tag_of<Instance>(); ++shape) {
      for (uint32_t i = scene.constants.first_primitive[shape];
           i < scene.constants.first_primitive[shape + 1]; ++i) {
        labels_[i + 1] =
            static_cast<uint8_t>(of(scene.primitive_materials[i].tag(scene.materials), shape));
      }
    }
  }

  uint32_t operator[](Hit hit) const {
    if (hit.is_instanced())
      return of(material_of(scene_, hit).tag(scene_.materials), Shapes::tag_of<Instance>());
    return labels_[hit.primitive +
                   1];  // `Hit::none` wraps round to the first, which saves a branch.
  }

 private:
  SceneView scene_;
  std::vector<uint8_t> labels_;
};

}  // namespace raykiln
