#include "host/backend/flatten.h"

#include <algorithm>

#include "host/scene/place_camera.h"

namespace raykiln {
namespace {

template <class T>
std::vector<T> reordered(const std::vector<T>& values, const std::vector<uint32_t>& order) {
  std::vector<T> result(order.size());
  std::ranges::transform(order, result.begin(), [&](uint32_t i) { return values[i]; });
  return result;
}

/// Appends a subtree depth first, which keeps a node near its left child.
BvhLink append_nodes(const Bvh& bvh, const Bvh::Node& node, std::vector<BvhNode>& nodes) {
  if (node.is_leaf()) return BvhLink::to_leaf(node.first, node.count);
  const auto index = static_cast<uint32_t>(nodes.size());
  nodes.emplace_back();
  const Bvh::Node& left = bvh.nodes[node.first];
  const Bvh::Node& right = bvh.nodes[node.first + 1];
  const BvhNode filled{CenteredBox::enclosing(left.box), CenteredBox::enclosing(right.box),
                       append_nodes(bvh, left, nodes), append_nodes(bvh, right, nodes)};
  nodes[index] = filled;
  return BvhLink::to_node(index);
}

}  // namespace

Bvh build_bvh(const Scene& scene, const BvhCosts& costs) {
  std::vector<Box> boxes(scene.spheres.size());
  std::ranges::transform(scene.spheres, boxes.begin(), bounds);
  return build_bvh(boxes, costs);
}

HostScene flatten(const Scene& scene, const Bvh& bvh) {
  return {
      .constants = {.camera = place_camera(scene),
                    .background = scene.background,
                    .seed = scene.image.seed,
                    .image_width = scene.image.size.width,
                    .max_depth = scene.image.max_depth,
                    .loose_spheres = bvh.loose,
                    .root = BvhLink::none()},
      .spheres = reordered(scene.spheres, bvh.order),
      .sphere_materials = reordered(scene.sphere_materials, bvh.order),
      .materials = scene.materials,
      .nodes = {},
  };
}

HostScene flatten_for_kernel(const Scene& scene, uint32_t max_leaf_size) {
  const Bvh bvh =
      build_bvh(scene, {.max_leaf_size = max_leaf_size, .tested_together = 1, .node = 1});
  HostScene flat = flatten(scene, bvh);
  if (!bvh.nodes.empty()) flat.constants.root = append_nodes(bvh, bvh.nodes.front(), flat.nodes);
  return flat;
}

SceneView view_of(const HostScene& scene) {
  return scene.map<ConstPointer>([](const auto& array) { return array.data(); });
}

uint64_t bytes_of(const HostScene& scene) {
  uint64_t bytes = 0;
  static_cast<void>(scene.map<ConstPointer>([&](const auto& array) {
    bytes += std::span(array).size_bytes();
    return array.data();
  }));
  return bytes;
}

}  // namespace raykiln
