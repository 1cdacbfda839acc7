#pragma once

#include "host/scene/scene.h"

namespace raykiln {

/// The world's few hundred largest opaque shapes: what a lamp or a glass may lie against. They
/// answer before any BVH is built.
class Walls {
 public:
  explicit Walls(const SceneDescription& scene);

  /// The largest coordinates of the box and of the walls that may touch it.
  [[nodiscard]] Vec3 farthest_around(const Box& box) const;

  /// How far the ray gets. Zero if it starts within a box or beyond a plane that the camera is not.
  [[nodiscard]] float room_for(const Ray& ray, Vec3 camera) const;

 private:
  struct Wall {
    Box box;
    ShapeId id;
  };

  const SceneDescription& scene_;
  std::vector<Wall> walls_;
};

/// To within rounding.
bool may_touch(const Box& a, const Box& b);

}  // namespace raykiln
