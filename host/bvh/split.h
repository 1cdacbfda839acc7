#pragma once

#include <span>

#include "host/bvh/build.h"

namespace raykiln {

/// A run of items with the bounds of their boxes and of their centres.
struct ItemRun {
  std::span<BuildItem> items;
  Box box, twice_centers;

  static ItemRun of(std::span<BuildItem> items);

  /// Whether all have one centre.
  [[nodiscard]] bool is_pile() const { return twice_centers.size() == Vec3{}; }
};

/// A plane between two bins of centres.
struct Split {
  double cost = infinity;  ///< The halves' areas times their leaf tests; infinite if none exists.
  uint32_t bins = 0;
  int axis = 0;
  uint32_t first_right_bin = 0;
};

Split find_best_split(const ItemRun& run, const BvhCosts& costs);

/// Both reorder the run, and return how many items went left.
size_t partition_at(const ItemRun& run, const Split& split);
size_t partition_in_half(const ItemRun& run);

}  // namespace raykiln
