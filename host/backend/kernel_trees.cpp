#include "host/backend/kernel_trees.h"

#include "host/bvh/collapse.h"

namespace raykiln {
namespace {

BvhNode node_over(std::span<const Subtree<BvhLink>> children) {
  std::array<CenteredBox, BvhNode::width> boxes;
  // Finite, so that a beam cannot widen it to NaN.
  boxes.fill({{}, Vec3::all(-1e30F)});
  BvhNode node{};
  node.links.fill(BvhLink::none());
  for (size_t i = 0; i < children.size(); ++i) {
    boxes[i] = CenteredBox::enclosing(children[i].box);
    node.links[i] = children[i].link;
  }
  node.boxes = {BoxPair::of(boxes[0], boxes[1]), BoxPair::of(boxes[2], boxes[3])};
  return node;
}

BvhLink append_node(const Bvh& bvh, const Collapse<BvhNode::width>& wide, const Bvh::Node& source,
                    uint32_t depth, std::vector<BvhNode>& nodes) {
  if (source.is_leaf()) return BvhLink::to_leaf(source.first, source.count);
  const auto index = static_cast<uint32_t>(nodes.size());
  nodes.emplace_back();
  const auto children = depth < BvhNode::max_wide_depth
                            ? wide.children_of(source)
                            : std::vector{&bvh.nodes[source.first], &bvh.nodes[source.first + 1]};
  std::array<Subtree<BvhLink>, BvhNode::width> subtrees;
  for (size_t i = 0; i < children.size(); ++i)
    subtrees[i] = {children[i]->box, append_node(bvh, wide, *children[i], depth + 1, nodes)};
  nodes[index] = node_over(std::span(subtrees).first(children.size()));
  return BvhLink::to_node(index);
}

}  // namespace

BvhLink append_tree(const Bvh& bvh, std::vector<BvhNode>& nodes, uint32_t depth) {
  if (bvh.nodes.empty()) return BvhLink::none();
  return append_node(bvh, Collapse<BvhNode::width>(bvh), bvh.nodes.front(), depth, nodes);
}

BvhLink KernelLayout::append_parent(std::span<const Subtree<BvhLink>> children) const {
  nodes.push_back(node_over(children));
  return BvhLink::to_node(static_cast<uint32_t>(nodes.size() - 1));
}

}  // namespace raykiln
