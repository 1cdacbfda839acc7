#pragma once

#include <algorithm>
#include <vector>

#include "host/backend/host_scene.h"
#include "host/bvh/build.h"
#include "host/cpu/columns.h"

namespace raykiln {

/// Names a node or a leaf of a `WideBvh`, or neither. Its sign tells which.
struct WideLink {
  static constexpr int32_t none = 0;

  static int32_t to_node(size_t index) { return static_cast<int32_t>(index) + 1; }
  static int32_t to_leaf(size_t index) { return ~static_cast<int32_t>(index); }
  // 0 or 1 from a sign bit, which a compiler will not turn into a branch as it may a comparison.
  static size_t is_node(int32_t link) { return static_cast<uint32_t>(-link) >> 31; }
  static size_t is_leaf(int32_t link) { return static_cast<uint32_t>(link) >> 31; }

  static size_t node(int32_t link) { return static_cast<size_t>(link) - 1; }
  static size_t leaf(int32_t link) { return static_cast<uint32_t>(~link); }
};

/// A node's children are in a different order for each octant of directions, four bits to a place.
inline constexpr int order_bits = 4;

inline int octant_of(Vec3 direction) {
  return (direction.x < 0 ? 1 : 0) | (direction.y < 0 ? 2 : 0) | (direction.z < 0 ? 4 : 0);
}

/// The tree with as many children to a node, and shapes to a leaf, as a vector has lanes.
template <size_t Width>
class WideBvh {
 public:
  static constexpr BvhCosts costs{
      .max_leaf_size = Width, .tested_together = Width, .node = 0.25, .always_loose = Width + 8};

  struct Node {
    Columns<CenteredBox, Width> boxes;
    std::array<int32_t, Width> links{};
    /// For each octant, the children's lanes from far to near (Fuetterling et al. 2017).
    std::array<uint32_t, Width> order{};
  };

  /// A leaf's shapes, all of one kind. Spare lanes repeat the last.
  template <class Shape>
  using Blocks = std::vector<Columns<Shape, Width>>;

  struct Leaf {
    ShapeId block;
    uint32_t first_primitive;
  };

  /// The scene's primitives are in the tree's order.
  WideBvh(const Bvh& bvh, const HostScene& scene) {
    if (!bvh.nodes.empty()) root_ = append_node(bvh, bvh.nodes.front(), scene, 0);
  }

  /// A node, or none.
  [[nodiscard]] int32_t root() const { return root_; }
  [[nodiscard]] const Node* nodes() const { return nodes_.data(); }
  [[nodiscard]] const Leaf* leaves() const { return leaves_.data(); }
  template <class Shape>
  [[nodiscard]] const Blocks<Shape>& blocks() const {
    return blocks_.template of<Shape>();
  }
  [[nodiscard]] size_t leaf_count() const { return leaves_.size(); }

  /// The most links that any ray can have waiting.
  [[nodiscard]] size_t stack_size() const { return stack_size_; }

 private:
  using Children = std::vector<const Bvh::Node*>;

  int32_t append_leaf(const Bvh::Node& source, const HostScene& scene) {
    const ShapeId first = scene.primitive_shapes[source.first];
    Shapes::visit(first.tag(), [&]<class Shape>() {
      Blocks<Shape>& blocks = blocks_.template of<Shape>();
      leaves_.push_back({ShapeId::of<Shape>(blocks.size()), source.first});
      auto& block = blocks.emplace_back();
      for (uint32_t lane = 0; lane < Width; ++lane) {
        block.set(lane, scene.shapes.of<Shape>()[first.index() + std::min(lane, source.count - 1)]);
      }
    });
    return WideLink::to_leaf(leaves_.size() - 1);
  }

  int32_t append_node(const Bvh& bvh, const Bvh::Node& source, const HostScene& scene,
                      size_t waiting) {
    const size_t index = nodes_.size();
    nodes_.emplace_back();
    const Children children = open_largest(bvh, source);
    stack_size_ = std::max(stack_size_, waiting + children.size());
    Node node;
    for (size_t lane = 0; lane < Width; ++lane) node.boxes.set(lane, CenteredBox{});
    for (size_t lane = 0; lane < children.size(); ++lane) {
      node.boxes.set(lane, CenteredBox::enclosing(children[lane]->box));
      node.links[lane] = children[lane]->is_leaf() ? append_leaf(*children[lane], scene)
                                                   : append_node(bvh, *children[lane], scene,
                                                                 waiting + children.size() - 1);
    }
    node.order = far_to_near(children);
    nodes_[index] = node;
    return WideLink::to_node(index);
  }

  /// Replaces the largest inner node by its children until the lanes are full.
  static Children open_largest(const Bvh& bvh, const Bvh::Node& parent) {
    Children children{&parent};
    while (children.size() < Width) {
      const Bvh::Node*& largest = *std::ranges::max_element(
          children, {},
          [](const Bvh::Node* node) { return node->is_leaf() ? -1 : node->box.half_area(); });
      if (largest->is_leaf()) break;
      const uint32_t first = largest->first;
      largest = &bvh.nodes[first];
      children.push_back(&bvh.nodes[first + 1]);
    }
    return children;
  }

  static std::array<uint32_t, Width> far_to_near(const Children& children) {
    std::array<uint32_t, Width> order{};
    for (int octant = 0; octant < 8; ++octant) {
      const auto sign = [octant](int axis) { return (octant >> axis & 1) != 0 ? -1.0F : 1.0F; };
      const Vec3 heading{sign(0), sign(1), sign(2)};
      std::array<float, Width> depths{};
      std::ranges::transform(children, depths.begin(), [&](const Bvh::Node* child) {
        return dot(child->box.center(), heading);
      });
      for (uint32_t lane = 0; lane < Width; ++lane) {
        // Counting a lane's place has no branches, and at this size beats sorting.
        uint32_t place = 0;
        for (uint32_t other = 0; other < Width; ++other) {
          const bool farther =
              other < lane ? depths[other] >= depths[lane] : depths[other] > depths[lane];
          place += farther ? 1 : 0;
        }
        order[place] |= lane << order_bits * octant;
      }
    }
    return order;
  }

  std::vector<Node> nodes_;
  std::vector<Leaf> leaves_;
  Shapes::Each<Blocks> blocks_;
  int32_t root_ = WideLink::none;
  size_t stack_size_ = 0;
};

}  // namespace raykiln
