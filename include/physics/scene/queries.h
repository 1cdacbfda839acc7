#pragma once

#include "physics/scene/mesh_medium.h"
#include "physics/scene/scene.h"

// What one ray meets in a scene.

namespace raykiln {

/// The distance to a shape: `intersect`, completed for the kinds that refer to other parts of the
/// scene.
template <class Shape>
RAYKILN_HD float distance_to(const Shape& shape, const RayQuery& query,
                             const SceneView& /*scene*/) {
  return intersect(shape, query);
}

/// Whether a query that hits the triangle is the camera's, and passes through its back.
template <class Features = AllFeatures>
RAYKILN_HD bool is_culled(const Triangle& triangle, const RayQuery& query, const SceneView& scene) {
  return has_textures<Features> && scene.constants.has_one_sided_faces && query.is_from_camera() &&
         triangle.detail != Triangle::no_detail &&
         dot(triangle.area_vector(), query.direction) > 0 &&
         scene.details[triangle.detail].is_one_sided;
}

/// Whether a query that hits the triangle finds it solid there.
template <class Features = AllFeatures>
RAYKILN_HD bool is_solid(const Cutout& cutout, const RayQuery& query, const SceneView& scene) {
  if (is_culled<Features>(cutout, query, scene)) return false;
  const float opacity = palette_of<Features>(scene).coverage(
      cutout.mask, texture_point(cutout, {}, query, scene.details));
  if (cutout.mask.cutoff != Mask::by_chance) return opacity > 0;
  // Layers must be independent, and their distances tell them apart.
  const auto layer = std::bit_cast<uint32_t>(intersect(cutout, query));
  return opacity > query.sampler.branch(layer).draw_1d(Purpose::flight, query.segment);
}

RAYKILN_HD float distance_to(const Cutout& cutout, const RayQuery& query, const SceneView& scene) {
  const float distance = intersect(cutout, query);
  return distance < infinity && is_solid(cutout, query, scene) ? distance : infinity;
}

/// A shadow ray needs only to know that something is in its way.
enum class Search : uint8_t { nearest, any };

/// The query inside an instance. Its chances there are its own, as two instances may look the same.
RAYKILN_HD RayQuery query_within(uint32_t instance, const RayQuery& query, const Ray& local) {
  return {local, query.sampler, (instance << 16) * 0x2d97U + query.segment};
}

/// Among the primitives that are in no tree.
template <class Features = AllFeatures>
RAYKILN_HD Hit closest_loose_hit(const SceneView& scene, const RayQuery& query) {
  Hit hit;
  scene.for_each_loose<typename Features::Shapes>(
      [&]<class Shape>(const Shape& shape, uint32_t primitive) {
        if constexpr (std::same_as<Shape, Triangle>) {
          if (is_culled<Features>(shape, query, scene)) return;
        }
        // They come in order, so a tie stays with the lower number.
        const float distance = intersect(shape, query);
        if (distance < hit.distance) hit = {distance, primitive};
      });
  return hit;
}

/// Whether none of them comes before `goal`.
template <class Features = AllFeatures>
RAYKILN_HD bool passes_loose(const SceneView& scene, const RayQuery& query, Hit goal) {
  bool passes = true;
  scene.for_each_loose<typename Features::Shapes>([&](const auto& shape, uint32_t primitive) {
    if (primitive == goal.primitive) return;
    if constexpr (requires { may_block(shape, query, goal.distance); }) {
      if (!may_block(shape, query, goal.distance)) return;
    }
    if (goal.loses_to(intersect(shape, query), primitive)) passes = false;
  });
  return passes;
}

RAYKILN_HD bool enters_tree(const SceneView& scene, const Ray& ray, float max_distance) {
  return !scene.constants.root.is_none() &&
         test_slabs(scene.constants.root_box, SlabRay::from(ray), max_distance * slab_slack)
             .is_entered;
}

}  // namespace raykiln
