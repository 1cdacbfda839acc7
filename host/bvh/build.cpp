#include "host/bvh/build.h"

#include <tbb/concurrent_vector.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <bit>

#include "host/bvh/split.h"
#include "physics/geometry/shapes.h"

namespace raykiln {
namespace {

/// Moves to the front the few items that a good share of all rays would reach anyway, such as a
/// ground sphere, and returns their number. Testing those outright is cheaper than finding them.
uint32_t separate_loose(std::span<BuildItem> items, const BvhCosts& costs) {
  constexpr uint32_t most = 8;
  constexpr double least_share = 0.25;
  const auto may_be_loose = [&](const BuildItem& item) {
    return (costs.never_loose_kinds >> item.kind() & 1) == 0;
  };
  auto rest = std::ranges::partition(items, [](const BuildItem& item) { return item.box.empty(); });
  if (rest.size() <= costs.always_loose)
    return static_cast<uint32_t>(items.size() - std::ranges::partition(rest, may_be_loose).size());
  const auto area = [&](const BuildItem& item) {
    return may_be_loose(item) ? item.box.half_area() : 0;
  };
  for (uint32_t taken = 0; taken < most && !rest.empty(); ++taken, rest.advance(1)) {
    BuildItem* largest = &rest.front();
    double largest_area = 0;
    for (BuildItem& item : rest) {
      if (area(item) > largest_area) std::tie(largest, largest_area) = std::pair(&item, area(item));
    }
    if (largest_area <= least_share * ItemRun::of(rest).box.half_area()) break;
    std::swap(*largest, rest.front());
  }
  return static_cast<uint32_t>(items.size() - rest.size());
}

/// A ray must test every item of a pile that shares one centre. Equal boxes hold equal spheres, so
/// only the first of those need be found. Returns the items that are left.
std::span<BuildItem> without_repeated_spheres(std::span<BuildItem> pile) {
  const auto spheres = std::ranges::partition(
      pile, [](const BuildItem& item) { return item.kind() != Shapes::tag_of<Sphere>(); });
  const auto size = [](const BuildItem& item) { return item.box.size().x; };
  std::ranges::sort(spheres, {},
                    [&](const BuildItem& item) { return std::pair(size(item), item.primitive); });
  // The others stay in the run, as each primitive needs a place in the order.
  auto end = spheres.begin();
  for (BuildItem& item : spheres) {
    if (end == spheres.begin() || size(item) != size(end[-1])) std::swap(item, *end++);
  }
  return {pile.begin(), end};
}

/// A tie between hits goes to the earlier primitive. In every tree, that must be the same one of
/// two that coincide.
void restore_order(std::span<BuildItem> items) {
  std::ranges::sort(items, {}, &BuildItem::primitive);
}

class Builder {
 public:
  Builder(std::span<BuildItem> all_items, const BvhCosts& costs)
      : all_items_(all_items), costs_(costs) {}

  tbb::concurrent_vector<Bvh::Node> build(std::span<BuildItem> items) {
    build_node(*nodes_.grow_by(1), items, 0);
    return std::move(nodes_);
  }

 private:
  void build_node(Bvh::Node& node, std::span<BuildItem> items, uint32_t depth) {
    ItemRun run = ItemRun::of(items);
    constexpr size_t harmless_pile = 64;
    if (items.size() > harmless_pile && run.is_pile())
      run.items = items = without_repeated_spheres(items);
    if (run.is_pile()) restore_order(items);
    const size_t left_count = divide(run, depth);
    if (left_count == 0) {
      restore_order(items);
      node = {run.box, static_cast<uint32_t>(items.data() - all_items_.data()),
              static_cast<uint32_t>(items.size())};
      return;
    }
    const auto children = nodes_.grow_by(2);
    node = {run.box, static_cast<uint32_t>(children - nodes_.begin()), 0};
    const auto left = [&] { build_node(children[0], items.first(left_count), depth + 1); };
    const auto right = [&] { build_node(children[1], items.subspan(left_count), depth + 1); };
    constexpr size_t worth_a_task = 1024;
    if (items.size() >= worth_a_task) {
      tbb::parallel_invoke(left, right);
    } else {
      left();
      right();
    }
  }

  /// Partitions the run and returns the left half's size, or zero if it should stay a leaf.
  [[nodiscard]] size_t divide(const ItemRun& run, uint32_t depth) const {
    const auto count = static_cast<uint32_t>(run.items.size());
    if (count == 1) return 0;
    // Halving takes over while it can still finish within the depth limit.
    constexpr uint32_t levels_to_part_kinds = 8;
    const bool may_be_lopsided =
        depth + std::bit_width(count) + levels_to_part_kinds < max_bvh_depth;
    const uint32_t kind = run.items.front().kind();
    const bool may_be_leaf = count <= costs_.max_leaf_size &&
                             std::ranges::none_of(run.items, [&](const BuildItem& item) {
                               return (costs_.solitary_kinds >> item.kind() & 1) != 0;
                             });
    const double gain =
        (divide_rounding_up(count, costs_.tested_together) - costs_.node) * run.box.half_area();
    // Where a leaf costs no more than a node, no split can pay.
    const Split split =
        may_be_lopsided && !(may_be_leaf && gain <= 0) ? find_best_split(run, costs_) : Split{};
    if (may_be_leaf && gain <= split.cost) {
      const auto others = std::ranges::partition(
          run.items, [kind](const BuildItem& item) { return item.kind() == kind; });
      return others.empty() ? 0 : count - others.size();
    }
    if (run.is_pile()) return count / 2;
    return split.cost < infinity ? partition_at(run, split) : partition_in_half(run);
  }

  std::span<BuildItem> all_items_;
  BvhCosts costs_;
  tbb::concurrent_vector<Bvh::Node> nodes_;
};

}  // namespace

Bvh build_bvh(std::vector<BuildItem> items, const BvhCosts& costs) {
  Bvh bvh;
  if (costs.allows_loose) bvh.loose = separate_loose(items, costs);
  restore_order(std::span(items).first(bvh.loose));
  if (bvh.loose < items.size()) {
    bvh.nodes = Builder(items, costs).build(std::span(items).subspan(bvh.loose));
  }
  bvh.order.resize(items.size());
  std::ranges::transform(items, bvh.order.begin(), &BuildItem::primitive);
  return bvh;
}

}  // namespace raykiln
