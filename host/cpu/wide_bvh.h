#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>
#include <vector>

#include "host/backend/flatten.h"
#include "host/bvh/collapse.h"
#include "host/cpu/columns.h"
#include "host/cpu/wide_link.h"
#include "host/input/error.h"
#include "host/system/huge_pages.h"

namespace raykiln {

/// A node's children are in a different order for each octant of directions, four bits to a place.
inline constexpr int order_bits = 4;

inline int octant_of(Vec3 direction) {
  return (direction.x < 0 ? 1 : 0) | (direction.y < 0 ? 2 : 0) | (direction.z < 0 ? 4 : 0);
}

/// Lets a vector grow without touching its memory, so that many threads can fill it.
template <class T>
struct LeaveUnfilled : std::allocator<T> {
  template <class U>
  struct rebind {  // NOLINT(readability-identifier-naming)
    using other = LeaveUnfilled<U>;
  };

  void construct(T* /*place*/) {}
};

/// The scene's trees with as many children to a node, and shapes to a leaf, as a vector has lanes.
template <size_t Width>
class WideBvh {
 public:
  /// A large scene keeps its leaves full, which saves memory and building; a small one splits them
  /// wherever that saves a test.
  static BvhCosts costs_for(const SceneDescription& scene) {
    const bool small = scene.size() < large && scene.prototypes.empty();
    return {.max_leaf_size = Width,
            .tested_together = Width,
            .node = small ? 0.25 : 1,
            .always_loose = Width + 8};
  }

  struct Node {
    Columns<CenteredBox, Width> boxes;
    std::array<int32_t, Width> links{};
    /// For each octant, the children's lanes from far to near (Fuetterling et al. 2017).
    std::array<uint32_t, Width> order{};
  };

  struct Run {
    uint32_t first_primitive, count;
  };

  template <class Shape>
  struct Leaves {
    std::vector<Run> runs;
    /// Their shapes again; spare lanes repeat the last. A kind that holds a prototype has one to a
    /// leaf, and no blocks.
    std::vector<Columns<Shape, Width>, LeaveUnfilled<Columns<Shape, Width>>> blocks;
  };

  explicit WideBvh(const Flattened& flat) {
    reserve_for(flat);
    root_ = append_tree(flat.world, flat.scene, flat.scene.movable.empty() ? 0 : below_forest);
    for (const Bvh& prototype : flat.prototypes)
      prototype_roots_.push_back(append_tree(prototype, flat.scene));
    complete({}, flat.scene);
    forest_.emplace(flat.world, root_);
    replant(flat.scene);
  }

  /// Lays out the trees of the particles that have moved.
  void replant(const BuiltScene& scene) {
    if (!forest_ || scene.movable.empty()) return;
    const Layout layout{*this, scene};
    root_ = forest_->replant(layout, scene.movable_trees(), scene.first_stale).link;
    complete(forest_->kept_size(scene.first_stale), scene);
  }

  // Roots are nodes, or none.
  [[nodiscard]] int32_t root() const { return root_; }
  [[nodiscard]] int32_t prototype_root(uint32_t prototype) const {
    return prototype_roots_[prototype];
  }

  [[nodiscard]] const Node* nodes() const { return nodes_.data(); }
  template <class Shape>
  [[nodiscard]] const Leaves<Shape>& leaves() const {
    return leaves_.template of<Shape>();
  }

  /// A set of tags: the kinds of shape in the leaves.
  [[nodiscard]] uint32_t kinds() const { return kinds_; }

  /// Whether it outgrows a core's own caches.
  [[nodiscard]] bool is_large() const { return leaf_count_ * Width > large; }

  /// The most links that any ray can have waiting in one tree.
  [[nodiscard]] size_t stack_size() const { return stack_size_; }

 private:
  static constexpr size_t large = 20'000;

  static constexpr size_t below_forest = forest_levels * (Width - 1);

  /// As a `Forest` uses it. Movable particles are spheres, so only those leaves change.
  struct Layout {
    static constexpr size_t width = Width;

    WideBvh& bvh;
    const HostScene& scene;

    [[nodiscard]] LayoutSize size() const {
      return {bvh.nodes_.size(), bvh.leaves<Sphere>().runs.size()};
    }
    void truncate(LayoutSize size) const {
      bvh.nodes_.resize(size.nodes);
      bvh.leaves_.template of<Sphere>().runs.resize(size.leaves);
      bvh.leaves_.template of<Sphere>().blocks.resize(size.leaves);
    }
    [[nodiscard]] int32_t append(const Bvh& tree) const {
      return bvh.append_tree(tree, scene, below_forest);
    }
    [[nodiscard]] int32_t append_parent(std::span<const Subtree<int32_t>> children) const {
      const size_t index = bvh.append_empty_node();
      for (size_t lane = 0; lane < children.size(); ++lane)
        bvh.set_child(index, lane, children[lane]);
      return WideLink::to_node(index);
    }
  };

  /// Growing would need room for two copies. What is reserved and never touched costs nothing.
  void reserve_for(const Flattened& flat) {
    size_t leaves = (flat.world.nodes.size() + 1) / 2;
    for (const Bvh& prototype : flat.prototypes) leaves += (prototype.nodes.size() + 1) / 2;
    for (const Bvh* tree : flat.scene.movable_trees()) leaves += (tree->nodes.size() + 1) / 2;
    leaf_count_ = leaves;
    if (leaves > WideLink::most_leaves)
      throw InputError("the scene is too large for the cpu back end");
    reserve_in_huge_pages(nodes_, leaves);
  }

  /// Fills in what has been appended since it had this size.
  void complete(LayoutSize earlier, const HostScene& scene) {
    tbb::parallel_for(earlier.nodes, nodes_.size(),
                      [this](size_t i) { nodes_[i].order = far_to_near(nodes_[i]); });
    Shapes::for_each([&]<class Shape>() {
      if constexpr (!HoldsPrototype<Shape>) fill_blocks<Shape>(scene);
    });
  }

  template <class Shape>
  void fill_blocks(const HostScene& scene) {
    Leaves<Shape>& leaves = leaves_.template of<Shape>();
    const size_t filled = leaves.blocks.size();
    reserve_in_huge_pages(leaves.blocks, leaves.runs.size());
    leaves.blocks.resize(leaves.runs.size());
    tbb::parallel_for(filled, leaves.runs.size(), [&](size_t i) {
      const auto [first, count] = leaves.runs[i];
      const Shape* const shapes = &scene.shape<Shape>(first);
      for (uint32_t lane = 0; lane < Width; ++lane)
        leaves.blocks[i].set(lane, shapes[std::min(lane, count - 1)]);
    });
  }

  int32_t append_tree(const Bvh& bvh, const HostScene& scene, size_t waiting = 0) {
    return bvh.nodes.empty() ? WideLink::none
                             : append_node(Collapse<Width>(bvh), bvh.nodes.front(), scene, waiting);
  }

  int32_t append_leaf(const Bvh::Node& source, const HostScene& scene) {
    return scene.visit_shape(source.first, [&]<class Shape>(const Shape& /*first*/) {
      std::vector<Run>& runs = leaves_.template of<Shape>().runs;
      runs.push_back({source.first, source.count});
      kinds_ |= 1U << Shapes::tag_of<Shape>();
      return WideLink::to_leaf<Shape>(runs.size() - 1);
    });
  }

  int32_t append_node(const Collapse<Width>& tree, const Bvh::Node& source, const HostScene& scene,
                      size_t waiting) {
    const size_t index = append_empty_node();
    const auto children = tree.children_of(source);
    stack_size_ = std::max(stack_size_, waiting + children.size());
    for (size_t lane = 0; lane < children.size(); ++lane) {
      const Bvh::Node& child = *children[lane];
      const int32_t link = child.is_leaf()
                               ? append_leaf(child, scene)
                               : append_node(tree, child, scene, waiting + children.size() - 1);
      set_child(index, lane, {child.box, link});
    }
    return WideLink::to_node(index);
  }

  size_t append_empty_node() {
    Node& node = nodes_.emplace_back();
    for (size_t lane = 0; lane < Width; ++lane) node.boxes.set(lane, CenteredBox{});
    return nodes_.size() - 1;
  }

  void set_child(size_t node, size_t lane, const Subtree<int32_t>& child) {
    nodes_[node].links[lane] = child.link;
    nodes_[node].boxes.set(lane, CenteredBox::enclosing(child.box));
  }

  static std::array<uint32_t, Width> far_to_near(const Node& node) {
    std::array<uint32_t, Width> order{};
    // Opposite octants have opposite orders.
    for (int octant = 0; octant < 4; ++octant) {
      const Vec3 heading{(octant & 1) != 0 ? -1.0F : 1.0F, (octant & 2) != 0 ? -1.0F : 1.0F, 1};
      std::array<float, Width> depths{};
      for (uint32_t lane = 0; lane < Width; ++lane)
        depths[lane] = dot(node.boxes.get(lane).center, heading);
      // Counting each lane's place has no branches, and at this size beats sorting.
      std::array<uint32_t, Width> places{};
      for (uint32_t other = 0; other < Width; ++other) {
#pragma omp simd
        for (uint32_t lane = 0; lane < Width; ++lane) {
          places[lane] += static_cast<uint32_t>(depths[other] > depths[lane]) |
                          (static_cast<uint32_t>(depths[other] == depths[lane]) &
                           static_cast<uint32_t>(other < lane));
        }
      }
      for (uint32_t lane = 0; lane < Width; ++lane) {
        order[places[lane]] |= lane << order_bits * octant;
        order[Width - 1 - places[lane]] |= lane << order_bits * (7 - octant);
      }
    }
    return order;
  }

  std::vector<Node> nodes_;
  Shapes::Each<Leaves> leaves_;
  size_t leaf_count_ = 0;
  int32_t root_ = WideLink::none;
  std::vector<int32_t> prototype_roots_;
  std::optional<Forest<int32_t>> forest_;
  uint32_t kinds_ = 0;
  size_t stack_size_ = 0;
};

}  // namespace raykiln
