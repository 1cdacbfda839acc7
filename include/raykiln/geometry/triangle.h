#pragma once

#include <array>

#include "raykiln/geometry/plane.h"
#include "raykiln/math/packed_color.h"

namespace raykiln {

/// Its outside is where the corners run anticlockwise.
struct Triangle {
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
};

inline Box bounds(const Triangle& triangle) {
  return {lesser(lesser(triangle.a, triangle.b), triangle.c),
          greater(greater(triangle.a, triangle.b), triangle.c)};
}

/// The corners' weights where the ray's line meets the triangle's plane, times a common factor.
///
/// This is watertight (Woop, Benthin and Wald 2013): a corner shears to the same point in each of
/// its triangles, and a shared edge gives both exactly opposite values, so one of them takes the
/// ray.
RAYKILN_HD inline Vec3 edge_values(const Triangle& triangle, const Ray& ray) {
  const Vec3 d = ray.direction;
  const float longest = max_component(abs(d));
  const float is_x = std::abs(d.x) == longest ? 1 : 0;
  const float is_y = std::abs(d.y) == longest ? 1 - is_x : 0;
  const Vec3 main{is_x, is_y, 1 - is_x - is_y};
  const Vec3 slope = d * (1 / dot(main, d));
  const auto shear = [&](Vec3 axis) { return axis - dot(axis, slope) * main; };
  const Vec3 to_x = shear({main.z, main.x, main.y});
  const Vec3 to_y = shear({main.y, main.z, main.x});
  const auto project = [&](Vec3 corner) {
    return Vec2{fixed_dot(corner - ray.origin, to_x), fixed_dot(corner - ray.origin, to_y)};
  };
  return {determinant(project(triangle.b), project(triangle.c)),
          determinant(project(triangle.c), project(triangle.a)),
          determinant(project(triangle.a), project(triangle.b))};
}

RAYKILN_HD inline float intersect(const Triangle& triangle, const Ray& ray) {
  const Vec3 edges = edge_values(triangle, ray);
  if (greater(min_component(edges), -max_component(edges)) < 0) return infinity;
  // From the plane, since that is exact for a large level floor.
  const Vec3 across = triangle.area_vector();
  const float distance = dot(triangle.a - ray.origin, across * (1 / dot(across, ray.direction)));
  return distance > 0 ? distance : infinity;
}

RAYKILN_HD inline Vec3 corner_weights(const Triangle& triangle, const Ray& ray) {
  const Vec3 edges = abs(edge_values(triangle, ray));
  return edges * (1 / greater(edges.x + edges.y + edges.z, 1e-37F));
}

RAYKILN_HD inline Surface surface_at(const Triangle& triangle, const Ray& ray, float distance) {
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
RAYKILN_HD inline TexturePoint texture_point(const Triangle& triangle, const Surface& surface,
                                             const Ray& ray, const TriangleDetail* details) {
  const Vec3 w = corner_weights(triangle, ray);
  const Vec3 ab = triangle.b - triangle.a;
  const Vec3 ac = triangle.c - triangle.a;
  if (triangle.detail == Triangle::no_detail) return {point_on_flat(surface), {w.y, w.z}, ab, ac};
  const auto& [a, b, c] = details[triangle.detail].corners;
  const Vec2 to_b{b.uv.x - a.uv.x, b.uv.y - a.uv.y};
  const Vec2 to_c{c.uv.x - a.uv.x, c.uv.y - a.uv.y};
  const float handedness = std::copysign(1.0F, determinant(to_b, to_c));
  return {point_on_flat(surface),
          {a.uv.x + w.y * to_b.x + w.z * to_c.x, a.uv.y + w.y * to_b.y + w.z * to_c.y},
          handedness * (to_c.y * ab - to_b.y * ac),
          handedness * (to_b.x * ac - to_c.x * ab),
          w.x * a.normal + w.y * b.normal + w.z * c.normal,
          w.x * a.color.unpack() + w.y * b.color.unpack() + w.z * c.color.unpack()};
}

}  // namespace raykiln
