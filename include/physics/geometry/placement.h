#pragma once

#include "physics/geometry/surface.h"
#include "physics/math/matrix.h"

namespace raykiln {

/// A ray in an object's own space.
struct LocalRay {
  Ray ray;
  float to_world_distance;
};

/// Where an object's own space lies in the world.
struct Placement {
  Vec3 origin;
  Mat3 to_world, to_local;

  [[nodiscard]] RAYKILN_HD LocalRay localize(const Ray& ray) const {
    const Vec3 direction = to_local * ray.direction;
    const float scale = 1 / length(direction);
    return {{to_local * (ray.origin - origin), scale * direction}, scale};
  }

  [[nodiscard]] RAYKILN_HD Surface place(const Surface& local) const {
    const Vec3 point = origin + to_world * local.point;
    const Vec3 gradient = to_local.transposed() * local.facet;
    const float stretch = 1 / length(gradient);
    const Vec3 normal = stretch * gradient;
    // The two matrices undo each other only to within rounding.
    const Vec3 round_trip = abs(to_local) * (abs(to_world) * abs(local.point));
    const float local_blur = local.clearance + 8 * roundoff * dot(abs(local.facet), round_trip);
    const float world_blur = roundoff * dot(abs(normal), 3 * abs(point) + 2 * abs(origin));
    return {point, normal, normal, stretch * local_blur + world_blur, local.side};
  }

  /// All but the point, which each caller moves clear of cell walls in its own way.
  [[nodiscard]] RAYKILN_HD TexturePoint place(TexturePoint local, Vec3 point) const {
    local.point = point;
    local.along_u = to_world * rescaled(local.along_u);
    local.along_v = to_world * rescaled(local.along_v);
    local.smooth_normal = to_local.transposed() * local.smooth_normal;
    return local;
  }
};

}  // namespace raykiln
