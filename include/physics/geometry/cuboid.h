#pragma once

#include "physics/geometry/plane.h"
#include "physics/math/matrix.h"

namespace raykiln {

/// A box under any affine transform: the overlap of three slabs, so it has no seams to leak
/// through.
struct alignas(16) Cuboid {
  Vec3 center;
  Mat3 normals;  ///< Unit length, one slab's to a row.
  Vec3 reach;    ///< Half of each slab's thickness.
};

inline Box bounds(const Cuboid& cuboid) {
  const Vec3 reach =
      (abs(cuboid.normals.as<double>().inverse()) * cuboid.reach.as<double>()).as<float>();
  return {cuboid.center - reach, cuboid.center + reach};
}

/// Where a ray's line enters and leaves each slab.
struct SlabCrossings {
  Vec3 entries, exits;

  RAYKILN_HD static SlabCrossings of(const Cuboid& cuboid, const Ray& ray) {
    const Vec3 start = cuboid.normals * (ray.origin - cuboid.center);
    const Vec3 slope = SlabRay::from({{}, cuboid.normals * ray.direction}).slope;
    const Vec3 ahead = copysign(cuboid.reach, slope);
    return {(-ahead - start) * slope, (ahead - start) * slope};
  }
};

/// The stretch of the ray's whole line that is inside. It exits before it enters if there is none.
RAYKILN_HD Overlap overlap(const Cuboid& cuboid, const Ray& ray) {
  const SlabCrossings crossings = SlabCrossings::of(cuboid, ray);
  return {max_component(crossings.entries), min_component(crossings.exits)};
}

RAYKILN_HD float intersect(const Cuboid& cuboid, const Ray& ray) {
  const Overlap inside = overlap(cuboid, ray);
  const float distance = inside.entry > 0 ? inside.entry : inside.exit;
  return greater(inside.entry, 0) < inside.exit ? distance : infinity;
}

RAYKILN_HD Surface surface_at(const Cuboid& cuboid, const Ray& ray, float /*distance*/) {
  const SlabCrossings crossings = SlabCrossings::of(cuboid, ray);
  const Overlap inside = overlap(cuboid, ray);
  const bool entering = inside.entry > 0;
  const float distance = entering ? inside.entry : inside.exit;
  const auto crossed = [&](float entry, float exit) {
    return (entering ? entry : exit) == distance ? 1.0F : 0.0F;
  };
  const float is_x = crossed(crossings.entries.x, crossings.exits.x);
  const float is_y = crossed(crossings.entries.y, crossings.exits.y) * (1 - is_x);
  const Vec3 slab{is_x, is_y, 1 - is_x - is_y};
  const Vec3 axis = cuboid.normals.transposed() * slab;
  const Vec3 outward =
      std::copysign(1.0F, (entering ? -1.0F : 1.0F) * dot(axis, ray.direction)) * axis;

  // Kept clear of the other faces, so that a ray bouncing inside stays inside.
  const Vec3 point = ray.at(distance);
  const Vec3 local = cuboid.normals * (point - cuboid.center);
  const Vec3 blur =
      roundoff * (abs(cuboid.normals) * (3 * abs(point) + 12 * abs(point - cuboid.center)));
  const Vec3 limit = greater(cuboid.reach - blur, Vec3::all(0));
  const Vec3 clear =
      point + cuboid.normals.transposed() * (lesser(greater(local, -limit), limit) - local);

  const float reach = dot(slab, cuboid.reach);
  Surface surface = surface_near(clear, cuboid.center + reach * outward, outward, ray.direction);
  surface.clearance += roundoff * (12 * reach + 2 * dot(abs(outward), abs(cuboid.center)));
  return surface;
}

/// Each face holds the whole unit square, upright on the sides, as seen from outside.
RAYKILN_HD TexturePoint texture_point(const Cuboid& cuboid, const Surface& surface,
                                      const Ray& /*ray*/) {
  const Vec3 local = cuboid.normals * (surface.point - cuboid.center);
  const Vec3 p{local.x / cuboid.reach.x, local.y / cuboid.reach.y, local.z / cuboid.reach.z};
  const Vec3 facing = abs(cuboid.normals * surface.facet);
  Vec3 u{std::copysign(1.0F, p.z), 0, 0};
  Vec3 v{0, 1, 0};
  if (facing.y == max_component(facing)) {
    u = {1, 0, 0};
    v = {0, 0, std::copysign(1.0F, -p.y)};
  } else if (facing.x == max_component(facing)) {
    u = {0, 0, std::copysign(1.0F, -p.x)};
  }
  return {point_on_flat(surface),
          {0.5F * dot(p, u) + 0.5F, 0.5F * dot(p, v) + 0.5F},
          cuboid.normals.transposed() * u,
          cuboid.normals.transposed() * v};
}

}  // namespace raykiln
