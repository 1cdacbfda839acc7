#pragma once

#include "raykiln/geometry/packed_bvh.h"
#include "raykiln/geometry/shapes.h"
#include "raykiln/light/background.h"
#include "raykiln/light/light.h"
#include "raykiln/light/light_tree.h"
#include "raykiln/material/material_id.h"
#include "raykiln/scene/camera.h"

namespace raykiln {

/// What a kernel is compiled to handle, so that simple scenes do not pay for the rest.
enum class Repertoire : uint8_t {
  spheres,  ///< Still spheres of the book's materials, with no textures and no lights to sample.
  plain,    ///< The same materials on `PlainShapes`, with lights; no textures, smoothing or
            ///< instances.
  everything,
};

/// All of a render's input that is not an array.
struct SceneConstants {
  Camera camera;
  Background background;
  EnvironmentMap environment;  ///< If it exists, it replaces the background.
  uint64_t seed;
  uint32_t image_width;
  uint32_t max_depth;

  /// Primitives are numbered kind after kind. This holds each kind's first number, then their
  /// count.
  std::array<uint32_t, Shapes::size + 1> first_primitive;
  uint32_t loose_count;
  BvhLink root;
  uint32_t shared_bytes_per_thread;  ///< For a tracer whose stack is there.

  uint32_t light_count;
  uint32_t environment_leaf;  ///< In the light tree, or `Hit::none`.
  uint32_t lamp_count;
  Rgb ambient_light;      ///< The sum of the lamps'.
  bool hides_background;  ///< From the camera.
  bool has_area_lights;
  bool has_details;  ///< Textures, or smooth meshes.
  uint32_t tracer;   ///< The tag, among `Tracers`, of the smallest that can render the scene.
};

/// A scene as flat arrays joined by indices. `Array` says who holds them: a host vector, a device
/// vector, or a plain pointer into either.
template <template <class> class Array>
struct FlatScene {
  SceneConstants constants;

  Shapes::Each<Array> shapes;  ///< In the BVH's order, the world's before the prototypes'.
  Array<MaterialId> primitive_materials;
  Array<uint32_t>
      primitive_lights;   ///< With area lights: leaves of the light tree, or `Hit::none`.
  Array<uint32_t> loose;  ///< Primitives that most rays must test, and that stay out of the BVH.
  Array<BvhNode> nodes;
  Array<PackedNode> packed_nodes;  ///< The world's again, for a tracer that walks those.
  Array<BvhLink> prototype_roots;
  Array<TriangleDetail> details;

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
    const auto& [same, each, a, b, c, d, e, f, g, h, i, j, k, l, m] = *this;
    return {same,       each.template map<To>(convert),
            convert(a), convert(b),
            convert(c), convert(d),
            convert(e), convert(f),
            convert(g), convert(h),
            convert(i), convert(j),
            convert(k), convert(l),
            convert(m)};
  }

  template <class Shape>
  [[nodiscard]] RAYKILN_HD const Shape& shape(uint32_t primitive) const {
    return shapes
        .template of<Shape>()[primitive - constants.first_primitive[Shapes::tag_of<Shape>()]];
  }

  /// Returns `visitor(shape)`.
  template <Repertoire R = Repertoire::everything, class Visitor>
  RAYKILN_HD auto visit_shape(uint32_t primitive, Visitor visitor) const {
    if constexpr (R == Repertoire::spheres) {
      const Sphere sphere = shapes.template of<Sphere>()[primitive];  // A copy is one 16-byte load.
      return visitor(sphere);
    } else {
      using Kinds = std::conditional_t<R == Repertoire::plain, PlainShapes, Shapes>;
      return Kinds::visit_first(
          [&](uint32_t tag) { return primitive < constants.first_primitive[tag + 1]; },
          [&]<class Shape>() {
            // Likewise; the other kinds are too large to gain.
            using Held = std::conditional_t<R == Repertoire::plain, const Shape, const Shape&>;
            return visitor(static_cast<Held>(shape<Shape>(primitive)));
          });
    }
  }
};

template <class T>
using ConstPointer = const T*;

using SceneView = FlatScene<ConstPointer>;

RAYKILN_HD inline Palette palette_of(const SceneView& scene) {
  return {scene.textures, scene.image_words, scene.details};
}

}  // namespace raykiln
