#pragma once

#include "physics/geometry/shapes.h"

namespace raykiln {

/// Names a node of a `WideBvh`, a leaf by its kind of shape and its index among those, or neither.
/// Its sign tells which.
struct WideLink {
  static constexpr int32_t none = 0;
  static constexpr uint32_t leaf_bits = 27;
  static constexpr uint32_t most_leaves = 1U << leaf_bits;  ///< Of one kind.

  static int32_t to_node(size_t index) { return static_cast<int32_t>(index) + 1; }
  template <class Shape>
  static int32_t to_leaf(size_t index) {
    return ~static_cast<int32_t>(Shapes::tag_of<Shape>() << leaf_bits | index);
  }
  static size_t node(int32_t link) { return static_cast<size_t>(link) - 1; }
  static size_t leaf(int32_t link) { return static_cast<uint32_t>(~link) % most_leaves; }
  static uint32_t kind(int32_t link) { return static_cast<uint32_t>(~link) >> leaf_bits; }

  // 0 or 1 from a sign bit, which a compiler will not turn into a branch as it may a comparison.
  static size_t is_node(int32_t link) { return static_cast<uint32_t>(-link) >> 31; }
  static size_t is_leaf(int32_t link) { return static_cast<uint32_t>(link) >> 31; }
};

}  // namespace raykiln
