#pragma once

#include <tbb/concurrent_vector.h>

#include <vector>

#include "physics/geometry/bvh.h"

namespace raykiln {

/// A primitive as the builder moves it about.
struct BuildItem {
  Box box;  ///< Empty if it has no bounds, which makes it loose.
  uint32_t primitive;

  /// As in a `ShapeId`. A leaf holds only one kind.
  [[nodiscard]] uint32_t kind() const { return primitive >> 28; }
};

/// What the surface area heuristic needs to know of the traversal that will use the tree.
struct BvhCosts {
  uint32_t max_leaf_size;
  uint32_t tested_together;  ///< A leaf's test takes as long for this power of two as for one.
  double node;               ///< A binary node's cost, in leaf tests.
  uint32_t always_loose;     ///< So few primitives are tested faster without a tree.
  bool allows_loose = true;
  // Sets of kinds.
  uint32_t never_loose_kinds = 0;
  uint32_t solitary_kinds = 0;  ///< Those that get a leaf each.
};

/// The tree as built, which each back end collapses into its own layout.
struct Bvh {
  struct Node {
    Box box;
    uint32_t first;  ///< A leaf's start in `order`, or the first of an inner node's two children.
    uint32_t count;  ///< Zero for an inner node.

    [[nodiscard]] bool is_leaf() const { return count > 0; }
  };

  tbb::concurrent_vector<Node> nodes;  ///< The root is first. Empty if every primitive is loose.
  std::vector<uint32_t> order;         ///< The primitives: the loose ones, then each leaf's.
  uint32_t loose = 0;                  ///< How many are too large to gain from a tree.
};

/// A parallel binned SAH build, at most `max_bvh_depth` deep. The tree's shape and `order` do not
/// depend on the number of threads.
Bvh build_bvh(std::vector<BuildItem> items, const BvhCosts& costs);

}  // namespace raykiln
