#pragma once

#include "physics/scene/scene.h"

// All of a pixel's camera rays start down the world's tree in the same way, so that is done once.

namespace raykiln {

/// The subtrees that a pixel's camera rays may enter.
struct EntryPoints {
  static constexpr uint32_t needs_traversal = ~0U;

  /// How many there are, if all are leaves of the world's own shapes; or `needs_traversal`.
  uint32_t leaves = 0;
  std::array<BvhLink, 4> links;  ///< The nearest first, and then `BvhLink::none()`.
};

/// Opens nodes, the nearest first, as long as the subtrees that are left fit in the list.
RAYKILN_HD EntryPoints find_entry_points(const SceneView& scene, Pixel pixel) {
  const Camera& camera = scene.constants.camera;
  const SlabRay middle = SlabRay::from(camera.middle_ray(pixel));
  // Where any of the pixel's rays meets a box, its middle ray meets this larger one.
  const auto widen = [&camera](const CenteredBox& box) {
    return CenteredBox{box.center, box.reach + Vec3::all(camera.spread_within(box))};
  };
  EntryPoints entries;
  uint32_t count = 0;
  bool all_are_leaves = true;
  std::array<BvhLink, std::tuple_size_v<decltype(entries.links)> + BvhNode::width> waiting;
  LinkStack stack(waiting.data());
  for (BvhLink link = scene.constants.root; !link.is_none();) {
    if (link.is_node()) {
      LinkStack opened = stack;
      const BvhLink next =
          descend(fetch(scene.nodes[link.node()]), middle, infinity, opened, widen);
      if (next.is_none() || count + opened.size() < entries.links.size()) {
        stack = opened;
        link = next;
        continue;
      }
    }
    all_are_leaves =
        all_are_leaves && !link.is_node() && link.precedes(scene.first_instance_leaf());
    entries.links[count++] = link;
    link = stack.pop();
  }
  entries.leaves = all_are_leaves ? count : EntryPoints::needs_traversal;
  while (count < entries.links.size()) entries.links[count++] = BvhLink::none();
  return entries;
}

}  // namespace raykiln
