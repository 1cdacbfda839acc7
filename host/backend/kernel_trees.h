#pragma once

#include <vector>

#include "host/bvh/build.h"

namespace raykiln {

/// Lays a built tree out in the kernel's nodes, depth first, and returns its root.
BvhLink append_tree(const Bvh& bvh, std::vector<BvhNode>& nodes);

}  // namespace raykiln
