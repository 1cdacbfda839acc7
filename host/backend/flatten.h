#pragma once

#include <vector>

#include "host/bvh/build.h"
#include "host/scene/scene.h"
#include "raykiln/scene/scene.h"

namespace raykiln {

template <class T>
using HostArray = std::vector<T>;

using HostScene = FlatScene<HostArray>;

Bvh build_bvh(const Scene& scene, const BvhCosts& costs);

/// The scene's arrays in the tree's order, without the tree's nodes.
HostScene flatten(const Scene& scene, const Bvh& bvh);

/// The same with binary nodes, as the kernel traverses them.
HostScene flatten_for_kernel(const Scene& scene, uint32_t max_leaf_size);

/// Valid while `scene` lives.
SceneView view_of(const HostScene& scene);

uint64_t bytes_of(const HostScene& scene);

}  // namespace raykiln
