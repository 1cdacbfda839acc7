#pragma once

#include "host/backend/host_scene.h"
#include "host/bvh/build.h"

namespace raykiln {

Bvh build_bvh(const Scene& scene, const BvhCosts& costs);

/// The scene's arrays in the tree's order, without the tree's nodes.
HostScene flatten(const Scene& scene, const Bvh& bvh);

/// The same with binary nodes, as the kernel traverses them.
HostScene flatten_for_kernel(const Scene& scene, uint32_t max_leaf_size);

}  // namespace raykiln
