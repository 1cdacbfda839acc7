#pragma once

#include "raykiln/geometry/bvh.h"
#include "raykiln/geometry/shapes.h"
#include "raykiln/light/background.h"
#include "raykiln/light/light.h"
#include "raykiln/light/light_tree.h"
#include "raykiln/material/material.h"
#include "raykiln/scene/camera.h"

namespace raykiln {

/// What a kernel is compiled to handle, so that simple scenes do not pay for the rest.
enum class Repertoire : uint8_t {
  spheres,  ///< Still spheres, with no textures and no lights to sample.
  everything,
};

/// All of a render's input that is not an array.
struct SceneConstants {
  Camera camera;
  Background background;
  uint64_t seed;
  uint32_t image_width;
  uint32_t max_depth;

  /// The first primitives are so large that most rays must test them. They stay out of the BVH.
  uint32_t loose_primitives;
  BvhLink root;

  uint32_t light_count;
  uint32_t lamp_count;
  bool has_textures;
  uint32_t tracer;  ///< The tag, among `Tracers`, of the smallest that can render the scene.
};

/// A scene as flat arrays joined by indices. `Array` says who holds them: a host vector, a device
/// vector, or a plain pointer into either.
template <template <class> class Array>
struct FlatScene {
  SceneConstants constants;

  // In the BVH's order. Where there are only spheres, a primitive's index is its sphere's.
  Shapes::Each<Array> shapes;
  Array<ShapeId> primitive_shapes;
  Array<uint32_t> primitive_materials;
  Array<uint32_t>
      primitive_lights;  ///< Leaves of the light tree, or `Hit::none`; empty with no tree.
  Array<BvhNode> nodes;

  Array<Material> materials;
  Array<Texture> textures;
  Array<uint32_t> image_words;

  Array<Light> lights;  ///< For the path tracer.
  Array<LightNode> light_nodes;
  Array<Lamp> lamps;  ///< For the Whitted tracer.

  /// The same scene with `convert` applied to each array. The binding stops compiling if an array
  /// is added above and not here, so no upload can miss one.
  template <template <class> class To, class Convert>
  [[nodiscard]] FlatScene<To> map(Convert convert) const {
    const auto& [same, each, a, b, c, d, e, f, g, h, i, j] = *this;
    return {same,       each.template map<To>(convert),
            convert(a), convert(b),
            convert(c), convert(d),
            convert(e), convert(f),
            convert(g), convert(h),
            convert(i), convert(j)};
  }
};

template <class T>
using ConstPointer = const T*;

using SceneView = FlatScene<ConstPointer>;

RAYKILN_HD inline Palette palette_of(const SceneView& scene) {
  return {scene.textures, scene.image_words};
}

}  // namespace raykiln
