#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "host/bvh/build.h"

namespace raykiln {

/// The nodes that join a forest's trees lie at most this deep.
inline constexpr uint32_t forest_levels = 4;

template <class Link>
struct Subtree {
  Box box;
  Link link;
};

struct LayoutSize {
  size_t nodes = 0, leaves = 0;
};

/// The world's tree, when some of it moves: a fixed tree, one for each movable object, and a few
/// nodes that join them. They lie in that order at the end of a back end's arrays, so the last can
/// be replaced without touching the others. Rays see one tree, and pay for no instance.
template <class Link>
class Forest {
 public:
  Forest(const Bvh& fixed, Link root) {
    if (!fixed.nodes.empty()) trees_.push_back({fixed.nodes.front().box, root});
    fixed_count_ = trees_.size();
  }

  /// Lays the movable trees out anew, from `first_stale` on, and returns the root of all.
  template <class Layout>
  Subtree<Link> replant(const Layout& layout, const std::vector<const Bvh*>& movable,
                        size_t first_stale) {
    if (sizes_.empty()) sizes_.push_back(layout.size());
    sizes_.resize(first_stale + 1);
    trees_.resize(fixed_count_ + first_stale);
    layout.truncate(sizes_.back());
    for (const Bvh* tree : std::span(movable).subspan(first_stale)) {
      trees_.push_back({tree->nodes.front().box, layout.append(*tree)});
      sizes_.push_back(layout.size());
    }
    std::vector<Subtree<Link>> level = trees_;
    while (level.size() > 1) level = parents_of(level, layout);
    return level.front();
  }

  /// What the last `replant` left in place.
  [[nodiscard]] LayoutSize kept_size(size_t first_stale) const { return sizes_[first_stale]; }

 private:
  template <class Layout>
  static std::vector<Subtree<Link>> parents_of(std::span<const Subtree<Link>> level,
                                               const Layout& layout) {
    std::vector<Subtree<Link>> parents;
    while (!level.empty()) {
      const auto children = level.first(std::min(level.size(), size_t{Layout::width}));
      Box box;
      for (const Subtree<Link>& child : children) box.grow(child.box);
      parents.push_back({box, layout.append_parent(children)});
      level = level.subspan(children.size());
    }
    return parents;
  }

  std::vector<Subtree<Link>> trees_;
  size_t fixed_count_;
  std::vector<LayoutSize> sizes_;  // Before each movable tree, and after the last.
};

}  // namespace raykiln
