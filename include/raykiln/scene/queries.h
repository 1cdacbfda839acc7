#pragma once

#include "raykiln/scene/scene.h"

// What one ray meets in a scene.

namespace raykiln {

/// The distance to a shape: `intersect`, completed for the kinds that refer to other parts of the
/// scene.
template <class Shape>
RAYKILN_HD float distance_to(const Shape& shape, const Probe& probe, const SceneView& /*scene*/) {
  return intersect(shape, probe);
}

/// Whether a probe that hits the triangle finds it solid there.
RAYKILN_OUT_OF_LINE RAYKILN_HD inline bool is_solid(const Cutout& cutout, const Probe& probe,
                                                    const SceneView& scene) {
  const float opacity =
      palette_of(scene)
          .color_at(cutout.mask.opacity, texture_point(cutout, {}, probe, scene.details))
          .x;
  if (cutout.mask.cutoff != Mask::by_chance) return opacity >= cutout.mask.cutoff;
  // Layers must be independent, and their distances tell them apart.
  const auto layer = std::bit_cast<uint32_t>(intersect(cutout, probe));
  return opacity > probe.sampler.branch(layer).draw_1d(Purpose::flight, probe.segment);
}

RAYKILN_HD inline float distance_to(const Cutout& cutout, const Probe& probe,
                                    const SceneView& scene) {
  const float distance = intersect(cutout, probe);
  return distance < infinity && is_solid(cutout, probe, scene) ? distance : infinity;
}

/// Follows the ray from crossing to crossing of a closed mesh, using up its free flight wherever
/// the next one leads out.
RAYKILN_OUT_OF_LINE RAYKILN_HD inline float distance_to(const Fog<Instance>& fog,
                                                        const Probe& probe,
                                                        const SceneView& scene) {
  auto [ray, to_world_distance] = fog.boundary.placement.localize(probe);
  float flight = free_flight(fog, probe) / to_world_distance;
  float travelled = 0;
  for (int crossings = 0; crossings < 10'000; ++crossings) {
    Hit hit;
    traverse(scene.nodes, scene.prototype_roots[fog.boundary.prototype], ray, hit.distance,
             [&, from = ray](uint32_t primitive) {
               hit.consider(intersect(scene.shape<Triangle>(primitive), from), primitive);
               return true;
             });
    if (!hit.found()) break;
    const Surface crossing = surface_at(scene.shape<Triangle>(hit.primitive), ray, hit.distance);
    if (!crossing.is_front()) {
      if (flight < hit.distance) return (travelled + flight) * to_world_distance;
      flight -= hit.distance;
    }
    travelled += hit.distance;
    ray = crossing.leave(ray.direction);
  }
  return infinity;
}

/// A shadow ray needs only to know that something is in its way.
enum class Search : uint8_t { nearest, any };

RAYKILN_OUT_OF_LINE RAYKILN_HD inline void search_instance(const SceneView& scene,
                                                           uint32_t instance, Probe probe,
                                                           Search search, Hit& hit) {
  const auto& shape = scene.shape<Instance>(instance);
  const LocalRay local = shape.placement.localize(probe);
  static_cast<Ray&>(probe) = local.ray;
  Hit inner{hit.distance / local.to_world_distance};
  traverse(scene.nodes, scene.prototype_roots[shape.prototype], probe, inner.distance,
           [&](uint32_t primitive) {
             scene.visit_shape(primitive, [&]<class Shape>(const Shape& part) {
               if constexpr (!HoldsPrototype<Shape>)
                 inner.consider(distance_to(part, probe, scene), primitive);
             });
             return search == Search::nearest || !inner.found();
           });
  if (inner.found()) hit = {inner.distance * local.to_world_distance, inner.primitive, instance};
}

/// Replaces `hit` if the probe meets another primitive before it.
template <Repertoire R>
RAYKILN_HD void search_scene(const SceneView& scene, const Probe& probe, Search search, Hit& hit) {
  const uint32_t given = hit.primitive;
  const auto test = [&](uint32_t primitive) {
    scene.visit_shape<R>(primitive, [&]<class Shape>(const Shape& shape) {
      if constexpr (std::same_as<Shape, Instance>) {
        Hit copy = hit;  // Only this one need live in memory.
        search_instance(scene, primitive, probe, search, copy);
        hit = copy;
      } else {
        hit.consider(distance_to(shape, probe, scene), primitive);
      }
    });
    return search == Search::nearest || hit.primitive == given;
  };
  for (uint32_t i = 0; i < scene.constants.loose_count; ++i) {
    if (!test(R == Repertoire::spheres ? i : scene.loose[i])) return;
  }
  traverse(scene.nodes, scene.constants.root, probe, hit.distance, test);
}

template <Repertoire R = Repertoire::everything>
RAYKILN_HD Hit closest_hit(const SceneView& scene, const Probe& probe) {
  Hit hit;
  search_scene<R>(scene, probe, Search::nearest, hit);
  return hit;
}

/// Whether the probe gets as far as `goal` without meeting any other primitive.
template <Repertoire R = Repertoire::everything>
RAYKILN_HD bool reaches(const SceneView& scene, const Probe& probe, Hit goal) {
  Hit hit = goal;
  search_scene<R>(scene, probe, Search::any, hit);
  return hit.primitive == goal.primitive;
}

}  // namespace raykiln
