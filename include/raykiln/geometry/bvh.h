#pragma once

#include <array>

#include "raykiln/geometry/box.h"

namespace raykiln {

/// The builder makes no tree deeper than this, so the traversal stack cannot overflow.
inline constexpr uint32_t max_bvh_depth = 48;

/// Names a node by its index, or a leaf by its run of primitives, or nothing.
class BvhLink {
 public:
  static constexpr uint32_t max_leaf_size = 8;
  static constexpr uint32_t max_primitives = (1U << 28) - 2;

  BvhLink() = default;

  RAYKILN_HD static BvhLink none() { return BvhLink(~0U); }
  static BvhLink to_node(uint32_t index) { return BvhLink(index); }
  static BvhLink to_leaf(uint32_t first, uint32_t count) {
    return BvhLink(leaf_flag | (first * max_leaf_size + count - 1));
  }

  [[nodiscard]] RAYKILN_HD bool is_none() const { return bits_ == ~0U; }
  [[nodiscard]] RAYKILN_HD bool is_node() const { return bits_ < leaf_flag; }
  [[nodiscard]] RAYKILN_HD uint32_t node() const { return bits_; }
  [[nodiscard]] RAYKILN_HD uint32_t first() const { return (bits_ - leaf_flag) / max_leaf_size; }
  [[nodiscard]] RAYKILN_HD uint32_t count() const { return bits_ % max_leaf_size + 1; }

 private:
  static constexpr uint32_t leaf_flag = 1U << 31;

  RAYKILN_HD explicit BvhLink(uint32_t bits) : bits_(bits) {}

  uint32_t bits_;
};

/// Holds its children's boxes, so that one visit (four 16-byte loads) tests and orders both.
struct alignas(16) BvhNode {
  CenteredBox left_box, right_box;
  BvhLink left, right;
};
static_assert(sizeof(BvhNode) == 64);

/// Where a GPU thread keeps the links that wait. Local memory is cached with everything else;
/// shared memory is never missed, but takes its room from that cache.
enum class StackPlace : uint8_t { local, shared };

/// It rests on `BvhLink::none()`.
struct LinkStack {
  /// Enough for any binary tree.
  static constexpr uint32_t capacity = max_bvh_depth + 1;

  BvhLink* top;
  uint32_t stride;

  RAYKILN_HD void push(BvhLink link) { *(top += stride) = link; }
  RAYKILN_HD BvhLink pop() {
    const BvhLink link = *top;
    top -= stride;
    return link;
  }

  /// A block's stacks are interleaved, so that a warp's lanes use different banks. The launch must
  /// reserve them. The host has one block's worth for each of its threads.
  RAYKILN_HD static LinkStack in_shared_memory() {
#ifdef __CUDA_ARCH__
    extern __shared__ BvhLink block_stacks[];
    return {block_stacks + threadIdx.x, blockDim.x};
#else
    constexpr uint32_t threads = 2;
    static thread_local std::array<BvhLink, size_t{threads} * (capacity + 1)> block_stacks;
    return {&block_stacks[threads + 1], threads};
#endif
  }
};

/// The nearer child that the ray enters, with the other left on the stack; or else the stack's top.
RAYKILN_HD inline BvhLink descend(const BvhNode node, const SlabRay& ray, float max_distance,
                                  LinkStack& stack) {
  const Overlap left = overlap(node.left_box, ray, max_distance);
  const Overlap right = overlap(node.right_box, ray, max_distance);
  const bool left_first = !right.exists() || (left.exists() && left.entry <= right.entry);
  BvhLink next = left_first ? node.left : node.right;
  if (left.exists() && right.exists()) stack.push(left_first ? node.right : node.left);
  if (!left.exists() && !right.exists()) next = stack.pop();
  return next;
}

/// Calls `test(primitive)` in each leaf that the ray enters within `max_distance`, near ones first,
/// until it returns false. It may shorten `max_distance` as it goes.
template <StackPlace Place = StackPlace::local, class Node, class Test>
RAYKILN_HD void traverse(const Node* nodes, BvhLink root, const Ray& ray, const float& max_distance,
                         Test test) {
  const SlabRay slab_ray = SlabRay::from(ray);
  std::array<BvhLink, LinkStack::capacity> local;
  LinkStack stack =
      Place == StackPlace::local ? LinkStack{local.data(), 1} : LinkStack::in_shared_memory();
  *stack.top = BvhLink::none();
  // The inner loop lets a warp finish descending before its lanes test their leaves together.
  for (BvhLink link = root;; link = stack.pop()) {
    while (link.is_node()) link = descend(nodes[link.node()], slab_ray, max_distance, stack);
    if (link.is_none()) return;
    for (uint32_t i = 0; i < link.count(); ++i) {
      if (!test(link.first() + i)) return;
    }
  }
}

}  // namespace raykiln
