#pragma once

#include <array>

#include "physics/geometry/plane.h"
#include "physics/math/packed_color.h"

namespace raykiln {

/// Its outside is where the corners run anticlockwise.
struct alignas(8) Triangle {
  static constexpr uint32_t no_detail = ~0U;

  Vec3 a, b, c;
  uint32_t detail = no_detail;

  /// Twice the area long.
  [[nodiscard]] RAYKILN_HD Vec3 area_vector() const {
    const Vec3 u = b - a;
    const Vec3 v = c - a;
    return {determinant({u.y, u.z}, {v.y, v.z}), determinant({u.z, u.x}, {v.z, v.x}),
            determinant({u.x, u.y}, {v.x, v.y})};
  }
};

/// What a mesh's file says of a triangle's corners, besides their places.
struct TriangleDetail {
  struct Corner {
    Vec3 normal{};  ///< Zero if the triangle is flat.
    Vec2 uv{};
    PackedColor color = PackedColor::white();
  };

  std::array<Corner, 3> corners;
  bool is_one_sided = false;  ///< The camera sees through its back, though light does not pass.
};

inline Box bounds(const Triangle& triangle) {
  return {lesser(lesser(triangle.a, triangle.b), triangle.c),
          greater(greater(triangle.a, triangle.b), triangle.c)};
}

/// A ray with z and one other axis swapped, so that it runs most nearly along z.
struct TurnedRay : Ray {
  uint32_t axis;  ///< That became z.
  Vec2 shear;     ///< How far x and y move with z.

  RAYKILN_HD static TurnedRay from(const Ray& ray) {
    const Vec3 size = abs(ray.direction);
    const uint32_t unless_x = size.y >= size.z ? 1 : 2;
    const uint32_t axis = size.x >= greater(size.y, size.z) ? 0 : unless_x;
    Vec3 direction = turned(ray.direction, axis);
    const float per_z = 1 / direction.z;
    return {
        {turned(ray.origin, axis), direction}, axis, {direction.x * per_z, direction.y * per_z}};
  }

  RAYKILN_HD static Vec3 turned(Vec3 v, uint32_t axis) {
    const float unless_x = axis == 1 ? v.y : v.z;
    return {axis == 0 ? v.z : v.x, axis == 1 ? v.z : v.y, axis == 0 ? v.x : unless_x};
  }

  [[nodiscard]] RAYKILN_HD Triangle turned(const Triangle& triangle) const {
    return {turned(triangle.a, axis), turned(triangle.b, axis), turned(triangle.c, axis)};
  }
};

/// A triangle as a ray sees it: the ray runs along z, through x = y = 0.
///
/// This is watertight (Woop, Benthin and Wald 2013): a corner shears to the same point in each of
/// its triangles, and a shared edge gives both exactly opposite values, so one of them takes the
/// ray.
struct Silhouette {
  Vec3 x, y;  ///< Of the three corners.

  /// The triangle is turned like the ray.
  RAYKILN_HD static Silhouette of(const Triangle& turned, const TurnedRay& ray) {
    const auto project = [&](Vec3 corner) {
      const Vec3 offset = corner - ray.origin;
      return Vec2{less_product(offset.x, ray.shear.x, offset.z),
                  less_product(offset.y, ray.shear.y, offset.z)};
    };
    Vec2 a = project(turned.a);
    Vec2 b = project(turned.b);
    Vec2 c = project(turned.c);
    return {{a.x, b.x, c.x}, {a.y, b.y, c.y}};
  }

  /// The corners' weights where the ray's line meets the plane, times a common factor.
  [[nodiscard]] RAYKILN_HD Vec3 edge_values() const {
    return {determinant({x.y, y.y}, {x.z, y.z}), determinant({x.z, y.z}, {x.x, y.x}),
            determinant({x.x, y.x}, {x.y, y.y})};
  }

  /// Rounding can zero the edge values of a speck or a needle from anywhere, so the corners must
  /// also lie on both sides.
  [[nodiscard]] RAYKILN_HD bool misses_ray() const {
    // A zero counts by its sign. Its corner has the same in each triangle, so one still takes the
    // ray.
    const auto mixed_signs = [](Vec3 v) {
      const auto first = std::bit_cast<uint32_t>(v.x);
      return (first ^ std::bit_cast<uint32_t>(v.y)) | (first ^ std::bit_cast<uint32_t>(v.z));
    };
    const float aside = std::copysign(1.0F, std::bit_cast<float>(mixed_signs(x) & mixed_signs(y)));
    const Vec3 edges = edge_values();
    return greater(aside, lesser(-min_component(edges), max_component(edges))) > 0;
  }
};

RAYKILN_HD float intersect_turned(const Triangle& turned, const TurnedRay& ray) {
  Silhouette silhouette = Silhouette::of(turned, ray);
  if (silhouette.misses_ray()) return infinity;
  // From the plane, since that is exact for a large level floor.
  const Vec3 across = turned.area_vector();
  const float distance = dot(turned.a - ray.origin, across * (1 / dot(across, ray.direction)));
  return distance > 0 ? distance : infinity;
}

RAYKILN_HD float intersect(const Triangle& triangle, const Ray& ray) {
  TurnedRay along_z = TurnedRay::from(ray);
  return intersect_turned(along_z.turned(triangle), along_z);
}

RAYKILN_HD Vec3 edge_values(const Triangle& triangle, const Ray& ray) {
  TurnedRay along_z = TurnedRay::from(ray);
  return Silhouette::of(along_z.turned(triangle), along_z).edge_values();
}

RAYKILN_HD Vec3 corner_weights(const Triangle& triangle, const Ray& ray) {
  const Vec3 edges = abs(edge_values(triangle, ray));
  return edges * (1 / greater(edges.x + edges.y + edges.z, 1e-37F));
}

RAYKILN_HD Surface surface_at(const Triangle& triangle, const Ray& ray, float distance) {
  const Vec3 across = triangle.area_vector();
  const Vec3 point = ray.at(distance);
  // Kept a little inside the edges, so that the next ray cannot start behind a neighbour.
  const float size = max_component(abs(triangle.b - triangle.a) + abs(triangle.c - triangle.a));
  const float blur = roundoff * (8 * size + 4 * max_component(abs(point)) + 4 * distance);
  const float margin = lesser(blur * size / max_component(abs(across)), 0.25F);
  const Vec3 weights = corner_weights(triangle, ray);
  const Vec3 pull = greater(Vec3::all(margin) - weights, Vec3{});
  const Vec3 inside = point + pull.x * (triangle.a - point) + pull.y * (triangle.b - point) +
                      pull.z * (triangle.c - point);
  return surface_near(inside, triangle.a, normalize(rescaled(across)), ray.direction);
}

/// A triangle with no detail has the texture coordinates (0, 0), (1, 0) and (0, 1).
RAYKILN_HD TexturePoint texture_point(const Triangle& triangle, const Surface& surface,
                                      const Ray& ray, const TriangleDetail* details) {
  const Vec3 w = corner_weights(triangle, ray);
  const Vec3 ab = triangle.b - triangle.a;
  const Vec3 ac = triangle.c - triangle.a;
  if (triangle.detail == Triangle::no_detail) return {point_on_flat(surface), {w.y, w.z}, ab, ac};
  const auto& [a, b, c] = details[triangle.detail].corners;
  const Vec2 to_b{b.uv.x - a.uv.x, b.uv.y - a.uv.y};
  const Vec2 to_c{c.uv.x - a.uv.x, c.uv.y - a.uv.y};
  const Vec3 offset = w.y * ab + w.z * ac;
  const float handedness = std::copysign(1.0F, determinant(to_b, to_c));
  return {point_on_flat(surface),
          {a.uv.x + w.y * to_b.x + w.z * to_c.x, a.uv.y + w.y * to_b.y + w.z * to_c.y},
          handedness * (to_c.y * ab - to_b.y * ac),
          handedness * (to_b.x * ac - to_c.x * ab),
          w.x * a.normal + w.y * b.normal + w.z * c.normal,
          w.x * a.color.unpack() + w.y * b.color.unpack() + w.z * c.color.unpack(),
          w.z * dot(ac - offset, c.normal) + w.y * dot(ab - offset, b.normal) -
              w.x * dot(offset, a.normal)};
}

}  // namespace raykiln
