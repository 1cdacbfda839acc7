#include "host/bvh/split.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <array>

namespace raykiln {
namespace {

constexpr uint32_t bin_count = 16;

/// Folds items into a `Sum`, in parallel where there are enough. Bounds and counts merge exactly,
/// so the division of the work does not show.
template <class Sum, class Add>
Sum accumulate(std::span<const BuildItem> items, Add add) {
  constexpr size_t grain = 1 << 14;
  using Part = tbb::blocked_range<size_t>;
  const auto add_part = [&](const Part& part, Sum sum) {
    for (const BuildItem& item : items.subspan(part.begin(), part.size())) add(sum, item);
    return sum;
  };
  const Part whole(0, items.size(), grain);
  if (!whole.is_divisible()) return add_part(whole, Sum{});
  return tbb::parallel_reduce(whole, Sum{}, add_part, [](Sum a, const Sum& b) {
    a.merge(b);
    return a;
  });
}

struct Extents {
  Box box, centers;

  void merge(const Extents& other) {
    box.grow(other.box);
    centers.grow(other.centers);
  }
};

struct Bin {
  Box box;
  uint32_t count = 0;

  void merge(const Bin& other) {
    box.grow(other.box);
    count += other.count;
  }

  [[nodiscard]] double cost(const BvhCosts& costs) const {
    return count == 0 ? infinity
                      : box.half_area() * divide_rounding_up(count, costs.tested_together);
  }
};

struct Bins {
  std::array<std::array<Bin, bin_count>, 3> along;

  void merge(const Bins& other) {
    for (size_t axis = 0; axis < 3; ++axis) {
      for (size_t i = 0; i < bin_count; ++i) along[axis][i].merge(other.along[axis][i]);
    }
  }
};

class Binning {
 public:
  explicit Binning(const Box& centers) : low_(centers.low) {
    const Vec3 size = greater(centers.size(), Vec3::all(1e-30F));
    constexpr float nearly_all = bin_count - 0.01F;
    scale_ = {nearly_all / size.x, nearly_all / size.y, nearly_all / size.z};
  }

  [[nodiscard]] Vector3<uint32_t> bins_of(const BuildItem& item) const {
    return ((item.box.center() - low_) * scale_).as<uint32_t>();
  }

 private:
  Vec3 low_, scale_{};
};

}  // namespace

ItemRun ItemRun::of(std::span<BuildItem> items) {
  const auto extents = accumulate<Extents>(items, [](Extents& sum, const BuildItem& item) {
    sum.merge({item.box, {item.box.center(), item.box.center()}});
  });
  return {items, extents.box, extents.centers};
}

Split find_best_split(const ItemRun& run, const BvhCosts& costs) {
  const Binning binning(run.centers);
  const auto bins = accumulate<Bins>(run.items, [&](Bins& sum, const BuildItem& item) {
    const Vector3<uint32_t> index = binning.bins_of(item);
    sum.along[0][index.x].merge({item.box, 1});
    sum.along[1][index.y].merge({item.box, 1});
    sum.along[2][index.z].merge({item.box, 1});
  });

  Split best;
  for (int axis = 0; axis < 3; ++axis) {
    const auto& row = bins.along[static_cast<size_t>(axis)];
    std::array<double, bin_count> right_costs{};
    Bin right;
    for (uint32_t i = bin_count - 1; i > 0; --i) {
      right.merge(row[i]);
      right_costs[i] = right.cost(costs);
    }
    Bin left;
    for (uint32_t i = 1; i < bin_count; ++i) {
      left.merge(row[i - 1]);
      const double cost = left.cost(costs) + right_costs[i];
      if (cost < best.cost) best = {cost, axis, i};
    }
  }
  return best;
}

size_t partition_at(const ItemRun& run, const Split& split) {
  const Binning binning(run.centers);
  const auto right = std::ranges::partition(run.items, [&](const BuildItem& item) {
    return binning.bins_of(item)[split.axis] < split.first_right_bin;
  });
  return run.items.size() - right.size();
}

size_t partition_in_half(const ItemRun& run) {
  const Vec3 size = run.centers.size();
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int a) { return size[a]; });
  const auto half = std::ssize(run.items) / 2;
  std::ranges::nth_element(run.items, run.items.begin() + half, {},
                           [axis](const BuildItem& item) { return item.box.center()[axis]; });
  return static_cast<size_t>(half);
}

}  // namespace raykiln
