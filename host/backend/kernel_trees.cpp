#include "host/backend/kernel_trees.h"

#include "host/bvh/collapse.h"

namespace raykiln {
namespace {

BvhLink append_node(const Bvh& bvh, const Collapse<BvhNode::width>& wide, const Bvh::Node& source,
                    uint32_t depth, std::vector<BvhNode>& nodes) {
  if (source.is_leaf()) return BvhLink::to_leaf(source.first, source.count);
  const auto index = static_cast<uint32_t>(nodes.size());
  nodes.emplace_back();
  std::array<CenteredBox, BvhNode::width> boxes;
  // Finite, so that a beam cannot widen it to NaN.
  boxes.fill({{}, Vec3::all(-1e30F)});
  BvhNode node{};
  node.links.fill(BvhLink::none());
  const auto children = depth < BvhNode::max_wide_depth
                            ? wide.children_of(source)
                            : std::vector{&bvh.nodes[source.first], &bvh.nodes[source.first + 1]};
  for (size_t i = 0; i < children.size(); ++i) {
    boxes[i] = CenteredBox::enclosing(children[i]->box);
    node.links[i] = append_node(bvh, wide, *children[i], depth + 1, nodes);
  }
  node.boxes = {BoxPair::of(boxes[0], boxes[1]), BoxPair::of(boxes[2], boxes[3])};
  nodes[index] = node;
  return BvhLink::to_node(index);
}

}  // namespace

BvhLink append_tree(const Bvh& bvh, std::vector<BvhNode>& nodes) {
  if (bvh.nodes.empty()) return BvhLink::none();
  return append_node(bvh, Collapse<BvhNode::width>(bvh), bvh.nodes.front(), 0, nodes);
}

}  // namespace raykiln
