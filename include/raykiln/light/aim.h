#pragma once

#include "raykiln/geometry/ellipsoid.h"
#include "raykiln/geometry/quad.h"
#include "raykiln/math/frame.h"
#include "raykiln/sampling/rectangle.h"
#include "raykiln/sampling/warp.h"

// Ways to aim from a point at a shape, by solid angle. Each has `sample(u)`, a unit direction, and
// `density(direction)`, which is zero if the shape cannot be aimed at from there. An aim may cover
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

  [[nodiscard]] RAYKILN_HD float density(Vec3 /*direction*/) const {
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
  [[nodiscard]] RAYKILN_HD float density(Vec3 direction) const {
    return view.density(std::abs(dot(direction, frame.z)));
  }
};

RAYKILN_HD inline ConeAim aim_at(const Sphere& sphere, const Ray& from) {
  return {sphere.center - from.origin, sphere.radius};
}

RAYKILN_HD inline ConeAim aim_at(const Ellipsoid& ellipsoid, const Probe& from) {
  return {ellipsoid.center_at(from.time()) - from.origin, ellipsoid.bounding_radius};
}

/// The rectangle around the parallelogram. Built on the longer edge, it is at least half full.
RAYKILN_HD inline RectangleAim aim_at(const Quad& quad, const Ray& from) {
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
