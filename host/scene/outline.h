#pragma once

#include "host/scene/scene.h"

namespace raykiln {

/// What an automatic camera frames.
struct Outline {
  /// A few thousand that hold the finite shapes, and follow them better than one box does.
  std::vector<Box> boxes;
  /// The small shapes that are left out, since they are few and lie far from all the others.
  size_t strays = 0;

  static Outline of(const SceneDescription& scene);
};

}  // namespace raykiln
