#include "host/light/build_light_tree.h"

#include <algorithm>

#include "host/bvh/build.h"

namespace raykiln {
namespace {

LightExtent merge(LightExtent a, const LightExtent& b) {
  a.box.grow(b.box);
  const double apart = std::atan2(length(cross(a.axis, b.axis)), dot(a.axis, b.axis));
  a.spread = apart > 3 ? std::numbers::pi
                       : std::min(apart / 2 + std::max(a.spread, b.spread), std::numbers::pi);
  if (a.spread < std::numbers::pi) a.axis = normalize(a.axis + b.axis);
  a.intensity += b.intensity;
  a.irradiance += b.irradiance;
  return a;
}

class TreeBuilder {
 public:
  explicit TreeBuilder(std::span<const LightExtent> lights) : lights_(lights), nodes_(1) {
    std::vector<BuildItem> items(lights.size());
    for (uint32_t i = 0; i < items.size(); ++i) {
      items[i] = {lights[i].box, i};
      brightest_ = std::max({brightest_, lights[i].intensity, lights[i].irradiance});
    }
    bvh_ = build_bvh(std::move(items),
                     {.max_leaf_size = 1, .tested_together = 1, .node = 1, .always_loose = 0});
  }

  std::vector<LightNode> build() && {
    fill_with_tops(0, 0, bvh_.loose + (bvh_.nodes.empty() ? 0 : 1));
    return std::move(nodes_);
  }

 private:
  /// The tops are the loose lights, directional ones among them, and last the BVH's root.
  LightExtent fill_with_tops(uint32_t node, uint32_t first, uint32_t count) {
    if (count == 1) return first < bvh_.loose ? fill_leaf(node, first) : fill_from_bvh(node, 0);
    return fill_parent(node, [&](uint32_t child, uint32_t side) {
      return fill_with_tops(child, first + side * (count / 2), (count + side) / 2);
    });
  }

  LightExtent fill_from_bvh(uint32_t node, uint32_t source_index) {
    const Bvh::Node& source = bvh_.nodes[source_index];
    if (source.is_leaf()) return fill_leaf(node, source.first);
    return fill_parent(node, [&](uint32_t child, uint32_t side) {
      return fill_from_bvh(child, source.first + side);
    });
  }

  LightExtent fill_leaf(uint32_t node, uint32_t place) {
    nodes_[node].light = bvh_.order[place];
    return set_bounds(node, lights_[bvh_.order[place]]);
  }

  template <class FillChild>
  LightExtent fill_parent(uint32_t node, FillChild fill_child) {
    const auto first = static_cast<uint32_t>(nodes_.size());
    nodes_[node].first_child = first;
    nodes_.insert(nodes_.end(), 2, LightNode{{}, node, 0, 0});
    const LightExtent left = fill_child(first, 0);
    return set_bounds(node, merge(left, fill_child(first + 1, 1)));
  }

  LightExtent set_bounds(uint32_t node, const LightExtent& extent) {
    LightBounds& bounds = nodes_[node].bounds;
    if (!extent.box.empty()) {
      const CenteredBox padded = CenteredBox::enclosing(extent.box);
      bounds.center = padded.center;
      bounds.radius = length(padded.reach);
    }
    bounds.axis = extent.axis.as<float>();
    bounds.cos_spread = static_cast<float>(std::cos(extent.spread));
    // Only ratios count, and these ones fit in a float.
    bounds.intensity = static_cast<float>(extent.intensity / brightest_);
    bounds.irradiance = static_cast<float>(extent.irradiance / brightest_);
    return extent;
  }

  std::span<const LightExtent> lights_;
  double brightest_ = 0;
  Bvh bvh_;
  std::vector<LightNode> nodes_;
};

}  // namespace

std::vector<LightNode> build_light_tree(std::span<const LightExtent> lights) {
  return TreeBuilder(lights).build();
}

}  // namespace raykiln
