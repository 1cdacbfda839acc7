#pragma once

#include "host/backend/tuning.h"
#include "host/bvh/build.h"
#include "host/scene/host_scene.h"

namespace raykiln {

/// A scene's arrays, with the trees that a back end lays out in its own way. Their leaves name
/// primitives by their final numbers.
struct Flattened {
  HostScene scene;
  Bvh world;
  std::vector<Bvh> prototypes;  ///< Those of media are empty: the scene holds their nodes.
};

/// These use up the scene, as the largest have no room for a copy.
Flattened flatten(SceneDescription scene, const BvhCosts& costs);

/// With the nodes that the kernel traverses.
HostScene flatten_for_kernel(SceneDescription scene, const Tuning& tuning = {});

/// What the threads' stacks take on the largest GPUs, with room to spare.
inline constexpr uint64_t most_gpu_stack_bytes = uint64_t{3} << 29;

struct ByteRange {
  uint64_t least, most;
};

/// Bounds on the memory that a GPU needs for a render, known before the scene is used up.
ByteRange gpu_bytes_for(const SceneDescription& scene, const Tuning& tuning);

/// Shapes as the BVH's builder takes them.
std::vector<BuildItem> build_items(const Geometry& geometry);

}  // namespace raykiln
