#include "host/backend/kernel_trees.h"

#include "host/bvh/collapse.h"

namespace raykiln {
namespace {

KernelTree leaf_tree(const Bvh::Node& leaf) {
  return {BvhLink::to_leaf(leaf.first, leaf.count), 1};
}

KernelTree append_binary(const Bvh& bvh, const Bvh::Node& node, std::vector<BvhNode>& nodes) {
  if (node.is_leaf()) return leaf_tree(node);
  const auto index = static_cast<uint32_t>(nodes.size());
  nodes.emplace_back();
  const Bvh::Node& left = bvh.nodes[node.first];
  const Bvh::Node& right = bvh.nodes[node.first + 1];
  const KernelTree left_tree = append_binary(bvh, left, nodes);
  const KernelTree right_tree = append_binary(bvh, right, nodes);
  nodes[index] = {CenteredBox::enclosing(left.box), CenteredBox::enclosing(right.box),
                  left_tree.root, right_tree.root};
  return {BvhLink::to_node(index), 1 + std::max(left_tree.stack_size, right_tree.stack_size)};
}

/// Rounds a child's box outwards, with room for the slab test's error on the parent's grid.
void pack_box(const Box& box, const Box& parent, int child, PackedNode& node) {
  const Vec3d blur = (16 * roundoff * greater(abs(parent.low), abs(parent.high))).as<double>();
  const auto pack = [&](int axis, uint32_t& centers, uint32_t& reaches) {
    const auto on_grid = [&](double place) {
      return (place - node.origin[axis]) / node.step[axis];
    };
    const double low = on_grid(box.low[axis] - blur[axis]);
    const double high = on_grid(box.high[axis] + blur[axis]);
    const double center = std::clamp(std::round((low + high) / 2), 0.0, 255.0);
    centers |= static_cast<uint32_t>(center) << 8 * child;
    reaches |= static_cast<uint32_t>(std::ceil(std::max(center - low, high - center))) << 8 * child;
  };
  pack(0, node.centers.x, node.reaches.x);
  pack(1, node.centers.y, node.reaches.y);
  pack(2, node.centers.z, node.reaches.z);
}

KernelTree append_packed(const Collapse<PackedNode::width>& tree, const Bvh::Node& source,
                         std::vector<PackedNode>& nodes) {
  if (source.is_leaf()) return leaf_tree(source);
  const auto index = static_cast<uint32_t>(nodes.size());
  nodes.emplace_back();
  // The padded box spans at most the grid, so every reach fits its byte.
  const Vec3 span = 2 * CenteredBox::enclosing(source.box).reach;
  PackedNode node{.origin = source.box.low,
                  .step = greater(span * (1.0F / 255), Vec3::all(1e-30F))};
  node.links.fill(BvhLink::none());
  uint32_t deepest = 0;
  int count = 0;
  for (const Bvh::Node* child : tree.children_of(source)) {
    const KernelTree subtree = append_packed(tree, *child, nodes);
    node.links.at(static_cast<size_t>(count)) = subtree.root;
    pack_box(child->box, source.box, count++, node);
    deepest = std::max(deepest, subtree.stack_size);
  }
  nodes[index] = node;
  return {BvhLink::to_node(index), deepest + static_cast<uint32_t>(count) - 1};
}

}  // namespace

KernelTree append_tree(const Bvh& bvh, std::vector<BvhNode>& nodes) {
  return bvh.nodes.empty() ? KernelTree{BvhLink::none(), 1}
                           : append_binary(bvh, bvh.nodes.front(), nodes);
}

KernelTree append_tree(const Bvh& bvh, std::vector<PackedNode>& nodes) {
  if (bvh.nodes.empty()) return {BvhLink::none(), 1};
  return append_packed(Collapse<PackedNode::width>(bvh), bvh.nodes.front(), nodes);
}

}  // namespace raykiln
