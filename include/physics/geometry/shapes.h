#pragma once

#include "physics/geometry/cuboid.h"
#include "physics/geometry/cutout.h"
#include "physics/geometry/ellipsoid.h"
#include "physics/geometry/instance.h"
#include "physics/geometry/medium.h"
#include "physics/geometry/plane.h"
#include "physics/geometry/quad.h"
#include "physics/geometry/sphere.h"
#include "physics/geometry/triangle.h"
#include "physics/math/type_list.h"

namespace raykiln {

/// Each has `bounds`; `intersect`, which gives the distance to the first crossing ahead or
/// infinity; and for a ray that has one, `surface_at` and `texture_point`. The last three kinds
/// refer to other parts of the scene, so `scene/queries.h` completes them.
using Shapes = TypeList<Sphere, Triangle, Quad, Cuboid, Plane, Ellipsoid, Medium<Cuboid>,
                        Medium<Ellipsoid>, Cutout, Medium<Instance>, Instance>;

static_assert(Shapes::tag_of<Cutout>() + 3 == Shapes::size &&
                  Shapes::tag_of<Instance>() + 1 == Shapes::size,
              "new kinds go before Cutout, as traversal takes the last leaves for instances");

/// A shape that stands for a whole prototype.
template <class Shape>
concept HoldsPrototype = std::same_as<Shape, Instance> || std::same_as<Shape, Medium<Instance>>;

/// A shape that is cheap enough to be tested by every ray.
template <class Shape>
concept MayBeLoose = !HoldsPrototype<Shape> && !std::same_as<Shape, Cutout>;

template <class Shape>
RAYKILN_HD TexturePoint texture_point(const Shape& shape, const Surface& surface,
                                      const RayQuery& query,
                                      [[maybe_unused]] const TriangleDetail* details)
  requires(!std::derived_from<Shape, Triangle>)
{
  return texture_point(shape, surface, query);
}

/// A shape's kind, and its index in that kind's array.
struct ShapeId {
  static constexpr uint32_t index_bits = 28;

  static_assert(Shapes::size <= 1U << (32 - index_bits));

  uint32_t bits;

  template <class Shape>
  static ShapeId of(size_t index) {
    return {Shapes::tag_of<Shape>() << index_bits | static_cast<uint32_t>(index)};
  }

  [[nodiscard]] uint32_t tag() const { return bits >> index_bits; }
  [[nodiscard]] uint32_t index() const { return bits % (1U << index_bits); }
};

}  // namespace raykiln
