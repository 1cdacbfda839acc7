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

/// Whether a probe that hits the triangle is the camera's, and passes through its back.
template <class Features = AllFeatures>
RAYKILN_HD bool is_culled(const Triangle& triangle, const Probe& probe, const SceneView& scene) {
  return has_textures<Features> && scene.constants.has_one_sided_faces && probe.is_from_camera() &&
         triangle.detail != Triangle::no_detail &&
         dot(triangle.area_vector(), probe.direction) > 0 &&
         scene.details[triangle.detail].is_one_sided;
}

/// Whether a probe that hits the triangle finds it solid there.
template <class Features = AllFeatures>
RAYKILN_HD bool is_solid(const Cutout& cutout, const Probe& probe, const SceneView& scene) {
  if (is_culled<Features>(cutout, probe, scene)) return false;
  const float opacity = palette_of<Features>(scene).coverage(
      cutout.mask, texture_point(cutout, {}, probe, scene.details));
  if (cutout.mask.cutoff != Mask::by_chance) return opacity > 0;
  // Layers must be independent, and their distances tell them apart.
  const auto layer = std::bit_cast<uint32_t>(intersect(cutout, probe));
  return opacity > probe.sampler.branch(layer).draw_1d(Purpose::flight, probe.segment);
}

RAYKILN_HD float distance_to(const Cutout& cutout, const Probe& probe, const SceneView& scene) {
  const float distance = intersect(cutout, probe);
  return distance < infinity && is_solid(cutout, probe, scene) ? distance : infinity;
}

/// A shadow ray needs only to know that something is in its way.
enum class Search : uint8_t { nearest, any };

/// The probe inside an instance. Its chances there are its own, as two instances may look the same.
RAYKILN_HD Probe probe_within(uint32_t instance, const Probe& probe, const Ray& local) {
  return {local, probe.sampler, (instance << 16) * 0x2d97U + probe.segment};
}

/// Among the primitives that are in no tree.
template <class Features = AllFeatures>
RAYKILN_HD Hit closest_loose_hit(const SceneView& scene, const Probe& probe) {
  Hit hit;
  scene.for_each_loose<typename Features::Shapes>(
      [&]<class Shape>(const Shape& shape, uint32_t primitive) {
        if constexpr (std::same_as<Shape, Triangle>) {
          if (is_culled<Features>(shape, probe, scene)) return;
        }
        // They come in order, so a tie stays with the lower number.
        const float distance = intersect(shape, probe);
        if (distance < hit.distance) hit = {distance, primitive};
      });
  return hit;
}

/// Whether none of them comes before `goal`.
template <class Features = AllFeatures>
RAYKILN_HD bool passes_loose(const SceneView& scene, const Probe& probe, Hit goal) {
  bool passes = true;
  scene.for_each_loose<typename Features::Shapes>([&](const auto& shape, uint32_t primitive) {
    if (primitive == goal.primitive) return;
    if constexpr (requires { may_block(shape, probe, goal.distance); }) {
      if (!may_block(shape, probe, goal.distance)) return;
    }
    if (goal.loses_to(intersect(shape, probe), primitive)) passes = false;
  });
  return passes;
}

RAYKILN_HD bool enters_tree(const SceneView& scene, const Ray& ray, float max_distance) {
  return !scene.constants.root.is_none() &&
         test_slabs(scene.constants.root_box, SlabRay::from(ray), max_distance * slab_slack)
             .is_entered;
}

}  // namespace raykiln
