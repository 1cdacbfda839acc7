#pragma once

#include <thrust/copy.h>

#include "cuda/device_memory.h"
#include "host/backend/built_scene.h"

namespace raykiln::inline RAYKILN_THRUST_SYSTEM {

/// The current GPU's copy of a scene, for all its streams.
class UploadedScene {
 public:
  explicit UploadedScene(std::shared_ptr<const BuiltScene> source)
      : source_(std::move(source)),
        copy_(source_->map<DeviceArray>([]<class T>(const HostArray<T>& array) {
          // Thrust would hand an empty array's null pointer to memmove.
          return array.empty() ? DeviceArray<T>() : DeviceArray<T>(array);
        })) {}

  [[nodiscard]] SceneView view() const {
    return copy_.map<ConstPointer>([](const auto& array) { return array.data().get(); });
  }

  /// Copies only what has changed.
  void update() {
    const BuiltScene& source = *source_;
    const auto copy = [](const auto& from, auto& to, size_t first, size_t count) {
      if (count > 0) thrust::copy_n(&from[first], count, to.data() + first);
    };
    copy_.constants = source.constants;
    copy_.nodes.resize(source.nodes.size());
    copy(source.nodes, copy_.nodes, source.first_new_node,
         source.nodes.size() - source.first_new_node);
    for (const MovableParticles& moved : std::span(source.movable).subspan(source.first_stale)) {
      copy(source.shapes.of<Sphere>(), copy_.shapes.of<Sphere>(), moved.first(), moved.size());
      copy(source.primitive_materials, copy_.primitive_materials, moved.first(), moved.size());
    }
    if (source.has_headlamp) copy(source.lamps, copy_.lamps, 0, 1);
  }

 private:
  std::shared_ptr<const BuiltScene> source_;
  FlatScene<DeviceArray> copy_;
};

}  // namespace raykiln::inline RAYKILN_THRUST_SYSTEM
