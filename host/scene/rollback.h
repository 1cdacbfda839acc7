#pragma once

#include <functional>
#include <vector>

#include "host/scene/scene.h"

namespace raykiln {

/// Unless told to keep it, takes back what has been appended to a scene. A copy to go back to would
/// cost as much as the scene.
class Rollback {
 public:
  explicit Rollback(SceneDescription& scene) {
    Shapes::for_each(
        [&]<class Shape>() { watch(scene.shapes.of<Shape>(), scene.shape_materials.of<Shape>()); });
    watch(scene.prototypes, scene.details, scene.materials, scene.textures, scene.image_words,
          scene.lamps, scene.files);
    steps_.emplace_back([&scene, was = scene.default_material_] { scene.default_material_ = was; });
  }

  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;

  ~Rollback() {
    for (const auto& step : steps_) step();
  }

  void keep() { steps_.clear(); }

 private:
  template <class... Items>
  void watch(std::vector<Items>&... arrays) {
    (steps_.emplace_back([&array = arrays, size = std::ssize(arrays)] {
      array.erase(array.begin() + size, array.end());
    }),
     ...);
  }

  std::vector<std::function<void()>> steps_;
};

}  // namespace raykiln
