#pragma once

#include <vector>

#include "host/bvh/build.h"
#include "raykiln/geometry/packed_bvh.h"

// A built tree in the layouts that the kernel walks.

namespace raykiln {

struct KernelTree {
  BvhLink root;
  uint32_t stack_size;  ///< The most links that can wait, and the one that they rest on.
};

// These append depth first, which keeps a node near its first child.

KernelTree append_tree(const Bvh& bvh, std::vector<BvhNode>& nodes);
KernelTree append_tree(const Bvh& bvh, std::vector<PackedNode>& nodes);

}  // namespace raykiln
