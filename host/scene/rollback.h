#pragma once

#include <utility>
#include <vector>

#include "host/scene/scene.h"

namespace raykiln {

/// Unless told to keep it, takes back what has been appended to a scene. A copy to go back to would
/// cost as much as the scene.
class Rollback {
 public:
  explicit Rollback(SceneDescription& scene)
      : scene_(scene),
        default_material_(scene.default_material_),
        may_hold_strays_(scene.may_hold_strays),
        warnings_(scene.warnings) {
    sizes_.reserve(64);
    for_each_array([&](const auto& array) { sizes_.push_back(std::ssize(array)); });
  }

  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;

  ~Rollback() {
    if (is_kept_) return;
    auto size = sizes_.begin();
    for_each_array([&](auto& array) { array.erase(array.begin() + *size++, array.end()); });
    scene_.default_material_ = default_material_;
    scene_.may_hold_strays = may_hold_strays_;
    scene_.warnings = std::move(warnings_);
  }

  void keep() { is_kept_ = true; }

 private:
  template <class Visit>
  void for_each_array(Visit visit) {
    const auto each = [&](auto&... arrays) { (visit(arrays), ...); };
    Shapes::for_each([&]<class Shape>() {
      each(scene_.shapes.of<Shape>(), scene_.shape_materials.of<Shape>());
    });
    each(scene_.prototypes, scene_.details, scene_.materials, scene_.textures, scene_.image_words,
         scene_.lamps, scene_.files);
  }

  SceneDescription& scene_;
  std::vector<ptrdiff_t> sizes_;
  std::optional<uint32_t> default_material_;
  bool may_hold_strays_;
  std::set<std::string> warnings_;
  bool is_kept_ = false;
};

}  // namespace raykiln
