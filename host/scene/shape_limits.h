#pragma once

#include "host/input/error.h"
#include "host/input/limits.h"
#include "host/scene/affine.h"
#include "physics/geometry/shapes.h"

namespace raykiln {

/// How thin a shape is, roughly: its least radius, width or half thickness.
inline float thinness(const Sphere& sphere) { return std::abs(sphere.radius); }

inline float thinness(const Quad& quad) {
  return 1 / greater(length(quad.plane.u_gradient), length(quad.plane.v_gradient));
}

inline float thinness(const Cuboid& cuboid) { return min_component(cuboid.reach); }

inline float thinness(const Ellipsoid& ellipsoid) {
  return static_cast<float>(1 / greatest_stretch(ellipsoid.start.to_local.as<double>()));
}

/// Its scale must suit a float both ways.
inline float thinness(const Instance& instance) {
  const double most = greatest_stretch(instance.placement.to_world.as<double>());
  return most > limits::coordinate
             ? 0
             : static_cast<float>(1 / greatest_stretch(instance.placement.to_local.as<double>()));
}

/// Throws `InputError` for a shape that is too far out or too thin for floats.
template <class Shape>
void require_within_limits(const Shape& shape) {
  const auto is_near = [](Vec3 point, double reach) {
    return length(point.as<double>()) <= reach * limits::coordinate;
  };
  bool near = false;
  if constexpr (std::same_as<Shape, Plane>) {
    near = is_near(shape.origin, 2) &&
           std::isfinite(length(shape.normal + shape.u_gradient + shape.v_gradient));
  } else {
    // A quad's corner and both its edges may each reach the limit, on all three axes.
    near = is_near(bounds(shape).low, 5.25) && is_near(bounds(shape).high, 5.25);
    if (near && !(thinness(shape) >= 0.49 * limits::smallest_length)) {
      throw InputError("this object is thinner than the limit of {}", limits::smallest_length);
    }
  }
  if (!near)
    throw InputError("its transform takes this object past the limit of {}", limits::coordinate);
}

}  // namespace raykiln
