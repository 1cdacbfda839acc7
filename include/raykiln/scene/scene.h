#pragma once

#include "raykiln/geometry/bvh.h"
#include "raykiln/geometry/sphere.h"
#include "raykiln/light/background.h"
#include "raykiln/material/material.h"
#include "raykiln/scene/camera.h"

namespace raykiln {

/// All of a render's input that is not an array.
struct SceneConstants {
  Camera camera;
  Background background;
  uint64_t seed;
  uint32_t image_width;
  uint32_t max_depth;

  /// The first spheres are so large that most rays must test them. They stay out of the BVH.
  uint32_t loose_spheres;
  BvhLink root;
};

/// A scene as flat arrays joined by indices. `Array` says who holds them: a host vector, a device
/// vector, or a plain pointer into either.
template <template <class> class Array>
struct FlatScene {
  SceneConstants constants;
  Array<Sphere> spheres;
  Array<uint32_t> sphere_materials;
  Array<Material> materials;
  Array<BvhNode> nodes;

  /// The same scene with `convert` applied to each array. The binding stops compiling if an array
  /// is added above and not here, so no upload can miss one.
  template <template <class> class To, class Convert>
  [[nodiscard]] FlatScene<To> map(Convert convert) const {
    const auto& [same, a, b, c, d] = *this;
    return {same, convert(a), convert(b), convert(c), convert(d)};
  }
};

template <class T>
using ConstPointer = const T*;

using SceneView = FlatScene<ConstPointer>;

RAYKILN_HD inline Hit closest_hit(const SceneView& scene, const Ray& ray) {
  Hit hit;
  const auto test_spheres = [&](uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; ++i) {
      const Sphere sphere = scene.spheres[i];
      hit.consider(intersect(sphere, ray), i);
    }
  };
  test_spheres(0, scene.constants.loose_spheres);
  traverse(scene.nodes, scene.constants.root, ray, hit.distance, test_spheres);
  return hit;
}

}  // namespace raykiln
