#pragma once

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <vector>

#include "host/bvh/build.h"

namespace raykiln {

/// Merges a binary tree's nodes into ones with up to `Width` children, so that their areas have the
/// least sum: a ray then visits fewest (Ylitie, Karras and Laine 2017, section 3.1).
template <size_t Width>
class Collapse {
 public:
  /// The tree must not be empty.
  explicit Collapse(const Bvh& bvh)
      : bvh_(bvh),
        per_area_(1 / std::max(bvh.nodes.front().box.half_area(), 1e-300)),
        costs_(bvh.nodes.size() / 2) {
    measure(bvh.nodes.front(), 0);
  }

  /// Of the wide node that stands for `parent`.
  [[nodiscard]] std::vector<const Bvh::Node*> children_of(const Bvh::Node& parent) const {
    std::vector<const Bvh::Node*> children;
    children.reserve(Width);
    open(parent, Width, children);
    return children;
  }

 private:
  /// For a subtree that may fill 1, 2 and so on of its parent's places: its wide nodes' areas.
  using Costs = std::array<float, Width>;

  [[nodiscard]] const Costs& costs_of(const Bvh::Node& node) const {
    static constexpr Costs of_leaf{};
    return node.is_leaf() ? of_leaf : costs_[node.first / 2];
  }

  void measure(const Bvh::Node& node, uint32_t depth) {
    if (node.is_leaf()) return;
    const auto measure_left = [&] { measure(bvh_.nodes[node.first], depth + 1); };
    const auto measure_right = [&] { measure(bvh_.nodes[node.first + 1], depth + 1); };
    if (depth < 8 && costs_.size() > 4096) {
      tbb::parallel_invoke(measure_left, measure_right);
    } else {
      measure_left();
      measure_right();
    }
    const Costs& left = costs_of(bvh_.nodes[node.first]);
    const Costs& right = costs_of(bvh_.nodes[node.first + 1]);
    // Twice as long as need be, so that the inner loop is whole vectors.
    std::array<float, 2 * Width> opened;
    opened.fill(infinity);
    for (size_t i = 0; i + 1 < Width; ++i) {
      for (size_t j = 0; j < Width; ++j)
        opened[i + j + 1] = lesser(opened[i + j + 1], left[i] + right[j]);
    }
    const float closed = static_cast<float>(node.box.half_area() * per_area_) + opened[Width - 1];
    for (size_t i = 0; i < Width; ++i) costs_[node.first / 2][i] = lesser(opened[i], closed);
  }

  struct Share {
    size_t left_places;
    float cost;
  };

  [[nodiscard]] Share best_share(const Bvh::Node& node, size_t places) const {
    const Costs& left = costs_of(bvh_.nodes[node.first]);
    const Costs& right = costs_of(bvh_.nodes[node.first + 1]);
    Share best{1, infinity};
    for (size_t i = 1; i < places; ++i) {
      const float cost = left[i - 1] + right[places - i - 1];
      if (cost < best.cost) best = {i, cost};
    }
    return best;
  }

  void open(const Bvh::Node& node, size_t places, std::vector<const Bvh::Node*>& children) const {
    const Share share = node.is_leaf() ? Share{0, infinity} : best_share(node, places);
    if (share.cost > costs_of(node)[0]) {
      children.push_back(&node);
      return;
    }
    open(bvh_.nodes[node.first], share.left_places, children);
    open(bvh_.nodes[node.first + 1], places - share.left_places, children);
  }

  const Bvh& bvh_;
  double per_area_;
  std::vector<Costs> costs_;  // Of each inner node, by its pair of children.
};

}  // namespace raykiln
