#pragma once

#include "raykiln/geometry/cuboid.h"
#include "raykiln/geometry/ellipsoid.h"
#include "raykiln/geometry/fog.h"
#include "raykiln/geometry/plane.h"
#include "raykiln/geometry/quad.h"
#include "raykiln/geometry/sphere.h"
#include "raykiln/math/type_list.h"

namespace raykiln {

/// Each has `bounds`; `intersect`, which gives the distance to the first crossing ahead or
/// infinity; and for a ray that has one, `surface_at` and `texture_point`.
using Shapes = TypeList<Sphere, Quad, Cuboid, Plane, Ellipsoid, Fog<Cuboid>, Fog<Ellipsoid>>;

/// A shape's kind, and its index in that kind's array.
class ShapeId {
 public:
  ShapeId() = default;

  template <class Shape>
  static ShapeId of(size_t index) {
    return ShapeId(Shapes::tag_of<Shape>() << index_bits | static_cast<uint32_t>(index));
  }

  [[nodiscard]] RAYKILN_HD uint32_t tag() const { return bits_ >> index_bits; }
  [[nodiscard]] RAYKILN_HD uint32_t index() const { return bits_ % (1U << index_bits); }

  /// Returns `visitor(shape)`, for the shape in `arrays`.
  template <class Arrays, class Visitor>
  RAYKILN_HD auto visit(const Arrays& arrays, Visitor visitor) const {
    return Shapes::visit(
        tag(), [&]<class Shape>() { return visitor(arrays.template of<Shape>()[index()]); });
  }

 private:
  static constexpr uint32_t index_bits = 28;

  explicit ShapeId(uint32_t bits) : bits_(bits) {}

  uint32_t bits_;
};

}  // namespace raykiln
