#pragma once

#include "physics/light/light_sample.h"
#include "physics/math/tagged.h"

// The lights that have no shape.

namespace raykiln {

/// The way to a lamp, and the share of its intensity that falls on a surface facing it.
struct Incidence {
  Vec3 direction;
  float distance;
  float falloff;
};

struct DirectionalLight {
  Rgb intensity;
  Vec3 direction;  ///< Unit length, the way the light travels.

  [[nodiscard]] RAYKILN_HD Incidence incidence_at(Vec3 /*point*/) const {
    return {-direction, infinity, 1};
  }
};

/// A point light, which as a spot fades between two angles from its axis.
struct PointLight {
  Rgb intensity;
  Vec3 position;
  Vec3 axis{};
  // One less the cosines, which would round to 1 for a narrow spot.
  float inner_versine = 3;
  float outer_versine = 4;

  static PointLight spot(Rgb intensity, Vec3 position, Vec3 axis, double inner_radians,
                         double outer_radians) {
    const auto versine = [](double angle) {
      return static_cast<float>(2 * square(std::sin(angle / 2)));
    };
    return {intensity, position, axis, versine(inner_radians), versine(outer_radians)};
  }

  [[nodiscard]] RAYKILN_HD Incidence incidence_at(Vec3 point) const {
    const Vec3 offset = position - point;
    const float distance = greater(length(offset), 1e-18F);
    Vec3 direction = offset * (1 / distance);
    const float versine = 0.5F * dot(direction + axis, direction + axis);
    const float t =
        clamp((outer_versine - versine) / greater(outer_versine - inner_versine, 1e-30F), 0, 1);
    // A lamp that sits on a wall is not hidden by it.
    return {direction,
            greater(distance - 128 * roundoff * (distance + max_component(abs(position))), 0),
            t * t * (3 - 2 * t) / square(distance)};
  }
};

/// With the parts that only the `whitted` integrator uses.
struct Lamp {
  Tagged<DirectionalLight, PointLight> source;
  Rgb ambient, specular;
};

}  // namespace raykiln
