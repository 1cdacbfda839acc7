#pragma once

#include <span>

#include "host/scene/scene.h"
#include "physics/scene/scene.h"

namespace raykiln {

using HostScene = FlatScene<HostArray>;

/// Valid while `scene` lives.
inline SceneView view_of(const HostScene& scene) {
  return scene.map<ConstPointer>([](const auto& array) { return array.data(); });
}

inline uint64_t bytes_of(const HostScene& scene) {
  uint64_t bytes = 0;
  static_cast<void>(scene.map<ConstPointer>([&](const auto& array) {
    bytes += std::span(array).size_bytes();
    return array.data();
  }));
  return bytes;
}

}  // namespace raykiln
