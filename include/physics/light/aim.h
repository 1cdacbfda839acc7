#pragma once

#include "physics/geometry/ellipsoid.h"
#include "physics/geometry/quad.h"
#include "physics/geometry/triangle.h"
#include "physics/math/frame.h"
#include "physics/sampling/rectangle.h"
#include "physics/sampling/warp.h"

// Ways to aim from a point at a shape. Each has `sample(u)`, a unit direction, and
// `pdf(direction)`, which is zero if the shape cannot be aimed at from there. An aim may cover
// a little more than its shape; those samples miss, and bring no light.

namespace raykiln {

/// The cone around a ball. From inside there is none, and scattering finds the light at once.
class ConeAim {
 public:
  RAYKILN_HD ConeAim(Vec3 to_center, float radius) : axis_(normalize(to_center)) {
    const float sine2 = square(radius) / dot(to_center, to_center);
    cap_height_ = sine2 < 1 ? sine2 / (1 + safe_sqrt(1 - sine2)) : 0;
  }

  [[nodiscard]] RAYKILN_HD Vec3 sample(Vec2 u) const {
    return normalize(Frame::around(axis_).to_world(sample_cap(u, cap_height_)));
  }

  [[nodiscard]] RAYKILN_HD float pdf(Vec3 /*direction*/) const {
    return cap_height_ > 1e-30F ? 1 / (2 * pi * cap_height_) : 0;
  }

 private:
  Vec3 axis_;
  float cap_height_;
};

struct RectangleAim {
  Frame frame;
  RectangleView view;

  [[nodiscard]] RAYKILN_HD Vec3 sample(Vec2 u) const { return frame.to_world(view.sample(u)); }
  [[nodiscard]] RAYKILN_HD float pdf(Vec3 direction) const {
    return view.pdf(std::abs(dot(direction, frame.z)));
  }
};

/// By area, which suits the small triangles of a mesh.
struct TriangleAim {
  Vec3 to_a, ab, ac;
  Vec3 normal;
  float area;

  [[nodiscard]] RAYKILN_HD Vec3 sample(Vec2 u) const {
    // Heitz's low-distortion map (2019) halves the square along its diagonal.
    const float half = 0.5F * lesser(u.x, u.y);
    return normalize(to_a + (u.x - half) * ab + (u.y - half) * ac);
  }

  [[nodiscard]] RAYKILN_HD float pdf(Vec3 direction) const {
    const float cosine = greater(std::abs(dot(direction, normal)), 1e-10F);
    return square(dot(to_a, normal) / cosine) / (area * cosine);
  }
};

RAYKILN_HD TriangleAim aim_at(const Triangle& triangle, const Ray& from) {
  Vec3 normal = normalize(rescaled(triangle.area_vector()));
  return {triangle.a - from.origin, triangle.b - triangle.a, triangle.c - triangle.a, normal,
          0.5F * dot(normal, triangle.area_vector())};
}

RAYKILN_HD ConeAim aim_at(const Sphere& sphere, const Ray& from) {
  return {sphere.center - from.origin, sphere.radius};
}

/// The cone around the unit sphere, taken through the ellipsoid's transform.
struct EllipsoidAim {
  ConeAim cone;
  Mat3 to_world, to_local;  ///< Without the ellipsoid's size, whose cube could overflow.

  [[nodiscard]] RAYKILN_HD Vec3 sample(Vec2 u) const {
    return normalize(to_world * cone.sample(u));
  }

  [[nodiscard]] RAYKILN_HD float pdf(Vec3 direction) const {
    const float stretch = length(to_local * direction);
    return cone.pdf(direction) * std::abs(to_local.determinant()) / (stretch * square(stretch));
  }
};

RAYKILN_HD EllipsoidAim aim_at(const Ellipsoid& ellipsoid, const RayQuery& from) {
  Placement placement = ellipsoid.at(from.time());
  return {{placement.to_local * (placement.origin - from.origin), 1},
          (1 / ellipsoid.bounding_radius) * placement.to_world,
          ellipsoid.bounding_radius * placement.to_local};
}

/// How far a query in a direction from `aim_at` goes to the shape, or infinity.
template <class Shape>
RAYKILN_HD float distance_as_aimed(const Shape& shape, const RayQuery& query) {
  const float distance = intersect(shape, query);
  // A cone fits its ball, so only rounding makes a ray miss, as most do when the ball is a speck.
  if constexpr (std::same_as<Shape, Sphere>) {
    return distance < infinity ? distance : length(shape.center - query.origin);
  } else if constexpr (std::same_as<Shape, Ellipsoid>) {
    return distance < infinity ? distance : length(shape.at(query.time()).origin - query.origin);
  } else {
    return distance;
  }
}

/// The rectangle around the parallelogram. Built on the longer edge, it is at least half full.
RAYKILN_HD RectangleAim aim_at(const Quad& quad, const Ray& from) {
  const bool along_u = dot(quad.u, quad.u) >= dot(quad.v, quad.v);
  const Vec3 base = choose(along_u, quad.u, quad.v);
  const Vec3 side = choose(along_u, quad.v, quad.u);
  Vec3 x = normalize(base);
  Vec3 y = cross(quad.plane.normal, x);
  const Vec3 to_corner = quad.plane.origin - from.origin;
  const float height = dot(to_corner, quad.plane.normal);
  const Vec2 corner{dot(to_corner, x), dot(to_corner, y)};
  const Vec2 lean{dot(side, x), dot(side, y)};
  return {
      {x, y, std::copysign(1.0F, height) * quad.plane.normal},
      RectangleView({corner.x + lesser(lean.x, 0), corner.y + lesser(lean.y, 0)},
                    {corner.x + length(base) + greater(lean.x, 0), corner.y + greater(lean.y, 0)},
                    std::abs(height))};
}

}  // namespace raykiln
