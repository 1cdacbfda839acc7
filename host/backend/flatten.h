#pragma once

#include "host/backend/built_scene.h"
#include "host/backend/tuning.h"
#include "host/bvh/build.h"

namespace raykiln {

/// A scene's arrays, with the trees that a back end lays out in its own way. Their leaves name
/// primitives by their final numbers.
struct Flattened {
  BuiltScene scene;
  Bvh world;
  std::vector<Bvh> prototypes;  ///< Those of media are empty: the scene holds their nodes.
};

/// These use up the scene, as the largest have no room for a copy.
Flattened flatten(SceneDescription scene, const BvhCosts& costs);

/// With the nodes that the kernel traverses.
BuiltScene flatten_for_kernel(SceneDescription scene, const Tuning& tuning = {});

/// What the kernel's trees are built for.
BvhCosts kernel_costs(const SceneDescription& scene, const Tuning& tuning);

/// A tree over the shapes as they stand, with `ShapeId`s in its order.
Bvh build_tree(const Geometry& geometry, BvhCosts costs);

/// Shapes as the BVH's builder takes them.
std::vector<BuildItem> build_items(const Geometry& geometry);

}  // namespace raykiln
