#pragma once

#include "physics/scene/scene.h"

// A medium inside a closed mesh. The mesh's winding number says how many of its shells a point is
// in, so they may be concave, hollow, touch or overlap.

namespace raykiln {

/// What the winding number gains where the ray crosses this triangle. The triangles around an edge
/// or a corner that it hits exactly share that between them.
RAYKILN_HD float winding_step(const Triangle& triangle, const Ray& ray) {
  const Vec3 edges = edge_values(triangle, ray);
  const float step = dot(triangle.area_vector(), ray.direction) < 0 ? 1 : -1;
  const int zeros = (edges.x == 0 ? 1 : 0) + (edges.y == 0 ? 1 : 0) + (edges.z == 0 ? 1 : 0);
  if (zeros < 2) return zeros == 0 ? step : step / 2;
  const Vec3 corner =
      choose(edges.x != 0, triangle.a, choose(edges.y != 0, triangle.b, triangle.c));
  const auto seen = [&](Vec3 other) { return rescaled(cross(other - corner, ray.direction)); };
  const Vec3 first = seen(choose(edges.x != 0, triangle.b, triangle.a));
  const Vec3 second = seen(choose(edges.z != 0, triangle.b, triangle.c));
  return step * angle_of(length(cross(first, second)), dot(first, second)) / (2 * pi);
}

RAYKILN_HD_CALLED inline float distance_to(const Medium<Instance>& medium, const RayQuery& query,
                                           const SceneView& scene) {
  const LocalRay local = medium.boundary.placement.localize(query);
  const auto for_crossings = [&](const float& max_distance, auto visit) {
    traverse(scene.nodes, scene.prototype_roots[medium.boundary.prototype], local.ray, max_distance,
             [&](uint32_t primitive) {
               const auto& triangle = scene.shape<Triangle>(primitive);
               if (const float distance = intersect(triangle, local.ray); distance < infinity)
                 visit(distance, winding_step(triangle, local.ray));
             });
  };
  // The ray ends outside, which tells where it starts.
  float winding = 0;
  const float endless = infinity;
  for_crossings(endless, [&](float /*distance*/, float step) { winding -= step; });

  float flight = free_flight(medium, query) / local.to_world_distance;
  for (float at = 0;;) {
    float next = infinity;
    float change = 0;
    for_crossings(next, [&](float distance, float step) {
      if (distance <= at || distance > next) return;
      change = (distance < next ? 0 : change) + step;
      next = distance;
    });
    if (next == infinity) return infinity;
    const float depth = greater(winding, 0) * (next - at);
    if (flight < depth) return (at + flight / winding) * local.to_world_distance;
    flight -= depth;
    winding += change;
    at = next;
  }
}

}  // namespace raykiln
