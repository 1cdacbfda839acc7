#pragma once

#include <vector>

#include "host/bvh/forest.h"

namespace raykiln {

/// Lays a built tree out in the kernel's nodes, depth first, and returns its root.
BvhLink append_tree(const Bvh& bvh, std::vector<BvhNode>& nodes, uint32_t depth = 0);

/// Each level that is not wide spares two places on a ray's stack, for the links of a forest's top.
inline constexpr uint32_t depth_below_forest = forest_levels * (BvhNode::width - 1) / 2;

/// The kernel's nodes, as a `Forest` uses them.
struct KernelLayout {
  static constexpr size_t width = BvhNode::width;

  std::vector<BvhNode>& nodes;

  [[nodiscard]] LayoutSize size() const { return {nodes.size(), 0}; }
  void truncate(LayoutSize size) const { nodes.resize(size.nodes); }
  [[nodiscard]] BvhLink append(const Bvh& bvh) const {
    return append_tree(bvh, nodes, depth_below_forest);
  }
  [[nodiscard]] BvhLink append_parent(std::span<const Subtree<BvhLink>> children) const;
};

}  // namespace raykiln
