#pragma once

#include "raykiln/scene/mesh_fog.h"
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
  const float opacity = palette_of(scene).coverage(cutout, probe);
  if (cutout.mask.cutoff != Mask::by_chance) return opacity > 0;
  // Layers must be independent, and their distances tell them apart.
  const auto layer = std::bit_cast<uint32_t>(intersect(cutout, probe));
  return opacity > probe.sampler.branch(layer).draw_1d(Purpose::flight, probe.segment);
}

RAYKILN_HD inline float distance_to(const Cutout& cutout, const Probe& probe,
                                    const SceneView& scene) {
  const float distance = intersect(cutout, probe);
  return distance < infinity && is_solid(cutout, probe, scene) ? distance : infinity;
}

/// A shadow ray needs only to know that something is in its way.
enum class Search : uint8_t { nearest, any };

/// The probe inside an instance. Its chances there are its own, as two instances may look the same.
RAYKILN_HD inline Probe probe_within(uint32_t instance, const Probe& probe, const Ray& local) {
  return {local, probe.sampler, hash(instance) + probe.segment};
}

RAYKILN_OUT_OF_LINE RAYKILN_HD inline void search_instance(const SceneView& scene,
                                                           uint32_t instance, Probe probe,
                                                           Search search, Hit& hit) {
  const auto& shape = scene.shape<Instance>(instance);
  const LocalRay local = shape.placement.localize(probe);
  probe = probe_within(instance, probe, local.ray);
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
template <Repertoire R, Walk W>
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
  if constexpr (W.nodes == Walk::Nodes::packed) {
    traverse<W.stack>(scene.packed_nodes, scene.constants.root, probe, hit.distance, test);
  } else {
    traverse<W.stack>(scene.nodes, scene.constants.root, probe, hit.distance, test);
  }
}

template <Repertoire R = Repertoire::everything, Walk W = Walk{}>
RAYKILN_HD Hit closest_hit(const SceneView& scene, const Probe& probe) {
  Hit hit;
  search_scene<R, W>(scene, probe, Search::nearest, hit);
  return hit;
}

/// Whether the probe gets as far as `goal` without meeting any other primitive.
template <Repertoire R = Repertoire::everything, Walk W = Walk{}>
RAYKILN_HD bool reaches(const SceneView& scene, const Probe& probe, Hit goal) {
  Hit hit = goal;
  search_scene<R, W>(scene, probe, Search::any, hit);
  return hit.primitive == goal.primitive;
}

}  // namespace raykiln
