#pragma once

#include <array>
#include <functional>

#include "physics/geometry/box.h"
#include "physics/registers.h"

namespace raykiln {

/// The builder makes no binary tree deeper than this.
inline constexpr uint32_t max_bvh_depth = 48;

/// Names a node by its index, or a leaf by its run of primitives, or nothing.
class BvhLink {
 public:
  static constexpr uint32_t max_leaf_size = 8;
  static constexpr uint32_t max_primitives = (1U << 28) - 2;

  BvhLink() = default;

  RAYKILN_HD static BvhLink none() { return BvhLink(~0U); }
  /// Marks the place on a stack where a ray leaves an instance.
  RAYKILN_HD static BvhLink to_world() { return BvhLink(~1U); }
  static BvhLink to_node(uint32_t index) { return BvhLink(index); }
  RAYKILN_HD static BvhLink to_leaf(uint32_t first, uint32_t count) {
    return BvhLink(leaf_flag | (first * max_leaf_size + count - 1));
  }

  [[nodiscard]] RAYKILN_HD bool is_none() const { return bits_ == ~0U; }
  [[nodiscard]] RAYKILN_HD bool is_to_world() const { return bits_ == ~1U; }
  [[nodiscard]] RAYKILN_HD bool is_node() const { return bits_ < leaf_flag; }
  [[nodiscard]] RAYKILN_HD uint32_t node() const { return bits_; }
  [[nodiscard]] RAYKILN_HD uint32_t first() const { return (bits_ - leaf_flag) / max_leaf_size; }
  [[nodiscard]] RAYKILN_HD uint32_t count() const { return bits_ % max_leaf_size + 1; }

  /// Nodes come first, then leaves in their primitives' order, then `to_world`, and last `none`.
  [[nodiscard]] RAYKILN_HD bool precedes(BvhLink other) const { return bits_ < other.bits_; }

 private:
  static constexpr uint32_t leaf_flag = 1U << 31;

  RAYKILN_HD explicit BvhLink(uint32_t bits) : bits_(bits) {}

  uint32_t bits_;
};

/// Two boxes. Each word of `reaches` holds the first's reach above the second's, as floats that are
/// rounded up to 16 bits. The first needs no unpacking, as the second only adds a little to it.
struct BoxPair {
  std::array<Vec3, 2> centers;
  Vector3<uint32_t> reaches;

  static BoxPair of(const CenteredBox& first, const CenteredBox& second) {
    const auto cut = [](float reach) { return (std::bit_cast<uint32_t>(reach) >> 16) + 1; };
    const auto word = [&](int axis) {
      return cut(first.reach[axis]) << 16 | cut(second.reach[axis]);
    };
    return {{first.center, second.center}, {word(0), word(1), word(2)}};
  }

  RAYKILN_HD CenteredBox operator[](size_t index) const {
    const auto unpack = [index](uint32_t word) { return std::bit_cast<float>(word << 16 * index); };
    return {centers[index], {unpack(reaches.x), unpack(reaches.y), unpack(reaches.z)}};
  }
};

/// Holds its children's boxes, so that one visit of three 32-byte sectors tests and orders them
/// all.
struct alignas(32) BvhNode {
  static constexpr uint32_t width = 4;

  /// Deeper nodes have only two children, which bounds the links that can wait.
  static constexpr uint32_t max_wide_depth = 20;

  std::array<BoxPair, width / 2> boxes;  ///< No ray enters those of absent children.
  std::array<BvhLink, width> links;
};
static_assert(sizeof(BvhNode) == 96);

/// The links that a ray has yet to follow, in memory that its owner provides. It rests on
/// `BvhLink::none()`.
class LinkStack {
 public:
  /// Enough for one tree.
  static constexpr size_t capacity = BvhNode::max_wide_depth * (BvhNode::width - 1) +
                                     (max_bvh_depth - BvhNode::max_wide_depth) + 1;

  RAYKILN_HD explicit LinkStack(BvhLink* memory) : first_(memory + 1), end_(first_) {
    *memory = BvhLink::none();
  }

  [[nodiscard]] RAYKILN_HD size_t size() const { return static_cast<size_t>(end_ - first_); }

  RAYKILN_HD void clear() { end_ = first_; }
  RAYKILN_HD BvhLink pop() { return *--end_; }

  /// With a condition for each statement, nvcc needs one instruction fewer.
  RAYKILN_HD void push_if(bool wanted, BvhLink link) {
    if (wanted) *end_ = link;
    if (wanted) ++end_;
  }

 private:
  BvhLink* first_;
  BvhLink* end_;
};

/// The nearest child that the ray enters, with the others left on the stack; or else the stack's
/// top. Each child's box is first given to `widen`.
template <class Widen = std::identity>
RAYKILN_HD BvhLink descend(const BvhNode& node, const SlabRay& ray, float max_distance,
                           LinkStack& stack, Widen widen = {}) {
  struct Child {
    SlabTest box;
    BvhLink link;
  };
  const auto child = [&](size_t index) {
    return Child{test_slabs(widen(node.boxes[index / 2][index % 2]), ray, max_distance),
                 node.links[index]};
  };
  // A knockout, whose losers wait. A full sort would save 2% of the visits, and add 10% to each.
  const auto nearer = [&stack](Child a, Child b) {
    const bool b_wins =
        both(b.box.is_entered, either(!a.box.is_entered, b.box.order < a.box.order));
    stack.push_if(both(a.box.is_entered, b.box.is_entered), b_wins ? a.link : b.link);
    return Child{{either(a.box.is_entered, b.box.is_entered), b_wins ? b.box.order : a.box.order},
                 b_wins ? b.link : a.link};
  };
  const Child left = nearer(child(0), child(1));
  const Child right = nearer(child(2), child(3));
  const Child nearest = nearer(left, right);
  return nearest.box.is_entered ? nearest.link : stack.pop();
}

/// Calls `test(primitive)` in each leaf of one tree that the ray enters within `max_distance`,
/// which it may shorten as it goes.
template <class Test>
RAYKILN_HD void traverse(const BvhNode* nodes, BvhLink root, const Ray& ray,
                         const float& max_distance, Test test) {
  const SlabRay slab_ray = SlabRay::from(ray);
  std::array<BvhLink, LinkStack::capacity> links;
  LinkStack stack(links.data());
  for (BvhLink link = root;; link = stack.pop()) {
    while (link.is_node())
      link = descend(fetch(nodes[link.node()]), slab_ray, max_distance * slab_slack, stack);
    if (link.is_none()) return;
    RAYKILN_KEEP_ROLLED
    for (uint32_t i = 0; i < link.count(); ++i) test(link.first() + i);
  }
}

}  // namespace raykiln
