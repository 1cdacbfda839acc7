#pragma once

#include "physics/geometry/bvh.h"
#include "physics/geometry/shapes.h"
#include "physics/light/background.h"
#include "physics/light/light.h"
#include "physics/light/light_tree.h"
#include "physics/material/material_id.h"
#include "physics/registers.h"
#include "physics/scene/camera.h"
#include "physics/scene/features.h"

namespace raykiln {

/// What may differ between the renders of one built scene. It travels with each launch.
struct RenderConstants {
  Camera camera;
  uint64_t seed;
  uint32_t image_width;
  uint32_t max_depth;
  bool hides_background;  ///< From the camera.
};

/// All of a render's input that is not an array.
struct SceneConstants : RenderConstants {
  Background background;
  EnvironmentMap environment;  ///< If it exists, it replaces the background.

  /// Primitives are numbered kind after kind. This holds each kind's first number, then their
  /// count.
  std::array<uint32_t, Shapes::size + 1> first_primitive;
  /// The first few of each kind are *loose*: most rays must test them, so they are in no BVH.
  std::array<uint32_t, Shapes::size> loose_counts;
  BvhLink root;
  CenteredBox root_box;

  uint32_t light_count;
  uint32_t environment_leaf;  ///< In the light tree, or `Hit::none`.
  uint32_t lamp_count;
  Rgb ambient_light;  ///< The sum of the lamps'.
  bool has_area_lights;
  bool has_details;  ///< Textures, or smooth meshes.
  bool has_one_sided_faces;
  bool has_bodies;    ///< Of glass.
  bool passes_glass;  ///< It needs `through_glass.h`.
  uint32_t tracer;    ///< The tag, among `Tracers`, of the smallest that can render the scene.
};

/// A scene as flat arrays joined by indices. `Array` says who holds them: a host vector, a device
/// vector, or a plain pointer into either.
template <template <class> class Array>
struct FlatScene {
  SceneConstants constants;

  Shapes::Each<Array> shapes;  ///< In the BVH's order, the world's before the prototypes'.
  Array<MaterialId> primitive_materials;
  Array<uint32_t>
      primitive_lights;  ///< With area lights: leaves of the light tree, or `Hit::none`.
  Array<BvhNode> nodes;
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
    const auto& [same, each, a, b, c, d, e, f, g, h, i, j, k] = *this;
    return {same,       each.template map<To>(convert),
            convert(a), convert(b),
            convert(c), convert(d),
            convert(e), convert(f),
            convert(g), convert(h),
            convert(i), convert(j),
            convert(k)};
  }

  template <class Shape>
  [[nodiscard]] RAYKILN_HD const Shape& shape(uint32_t primitive) const {
    return shapes
        .template of<Shape>()[primitive - constants.first_primitive[Shapes::tag_of<Shape>()]];
  }

  /// Instances have the last numbers, so every later leaf is of one.
  [[nodiscard]] RAYKILN_HD BvhLink first_instance_leaf() const {
    return BvhLink::to_leaf(constants.first_primitive[Shapes::tag_of<Instance>()], 1);
  }

  /// Returns `action.operator()<Shape>()`. The kind must be in `Among`, which keeps `Shapes`'
  /// order.
  template <class Among = Shapes, class Action>
  RAYKILN_HD auto visit_kind(uint32_t primitive, Action action) const {
    return Among::visit_first(
        [&]<class Shape>() {
          return primitive < constants.first_primitive[Shapes::tag_of<Shape>() + 1];
        },
        action);
  }

  /// Returns `visitor(shape)`.
  template <class Among = Shapes, class Visitor>
  RAYKILN_HD auto visit_shape(uint32_t primitive, Visitor visitor) const {
    return visit_kind<Among>(
        primitive, [&]<class Shape>() { return visitor(fetch(shape<Shape>(primitive))); });
  }

  /// Calls `visitor(shape, primitive)` for each loose primitive.
  template <class Among = Shapes, class Visitor>
  RAYKILN_HD void for_each_loose(Visitor visitor) const {
    Among::for_each([&]<class Shape>() {
      if constexpr (MayBeLoose<Shape>) {
        constexpr uint32_t tag = Shapes::tag_of<Shape>();
        const Shape* shape = shapes.template of<Shape>();
        const uint32_t first = constants.first_primitive[tag];
        RAYKILN_KEEP_ROLLED
        for (uint32_t primitive = first; primitive != first + constants.loose_counts[tag];
             ++primitive)
          visitor(fetch(*shape++), primitive);
      }
    });
  }
};

template <class T>
using ConstPointer = const T*;

using SceneView = FlatScene<ConstPointer>;

inline SceneView with_constants(SceneView scene, const RenderConstants& constants) {
  static_cast<RenderConstants&>(scene.constants) = constants;
  return scene;
}

template <class Features = AllFeatures>
RAYKILN_HD Palette<typename Features::Textures> palette_of(const SceneView& scene) {
  return {scene.textures, scene.image_words, scene.details};
}

}  // namespace raykiln
