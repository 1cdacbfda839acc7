#pragma once

#include "raykiln/geometry/cuboid.h"
#include "raykiln/geometry/cutout.h"
#include "raykiln/geometry/ellipsoid.h"
#include "raykiln/geometry/fog.h"
#include "raykiln/geometry/instance.h"
#include "raykiln/geometry/plane.h"
#include "raykiln/geometry/quad.h"
#include "raykiln/geometry/sphere.h"
#include "raykiln/geometry/triangle.h"
#include "raykiln/math/type_list.h"

namespace raykiln {

/// Each has `bounds`; `intersect`, which gives the distance to the first crossing ahead or
/// infinity; and for a ray that has one, `surface_at` and `texture_point`. The last three kinds
/// refer to other parts of the scene, so `scene/queries.h` completes them.
using Shapes = TypeList<Sphere, Triangle, Quad, Cuboid, Plane, Ellipsoid, Fog<Cuboid>,
                        Fog<Ellipsoid>, Cutout, Fog<Instance>, Instance>;

/// A shape that stands for a whole prototype.
template <class Shape>
concept HoldsPrototype = std::same_as<Shape, Instance> || std::same_as<Shape, Fog<Instance>>;

/// A shape that is cheap enough to be tested by every ray.
template <class Shape>
concept MayBeLoose = !HoldsPrototype<Shape> && !std::same_as<Shape, Cutout>;

template <class Shape>
RAYKILN_HD TexturePoint texture_point(const Shape& shape, const Surface& surface,
                                      const Probe& probe,
                                      [[maybe_unused]] const TriangleDetail* details)
  requires(!std::derived_from<Shape, Triangle>)
{
  return texture_point(shape, surface, probe);
}

/// A shape's kind, and its index in that kind's array.
struct ShapeId {
  static constexpr uint32_t index_bits = 28;

  uint32_t bits;

  template <class Shape>
  static ShapeId of(size_t index) {
    return {Shapes::tag_of<Shape>() << index_bits | static_cast<uint32_t>(index)};
  }

  [[nodiscard]] uint32_t tag() const { return bits >> index_bits; }
  [[nodiscard]] uint32_t index() const { return bits % (1U << index_bits); }
};

}  // namespace raykiln
