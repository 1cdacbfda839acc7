#include "host/bvh/split.h"

#include <hwy/highway.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <array>

namespace raykiln {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// x, y, z and one lane that means nothing. Every processor that raykiln runs on has these.
using Four = hn::FixedTag<float, 4>;
using Point = hn::Vec<Four>;

constexpr uint32_t max_bins = 16;

Vec3 to_vec3(Point point) {
  std::array<float, 4> lanes{};
  hn::StoreU(point, Four(), lanes.data());
  return {lanes[0], lanes[1], lanes[2]};
}

Point to_point(Vec3 v) { return hn::LoadU(Four(), std::array{v.x, v.y, v.z, 0.0F}.data()); }

struct FastBox {
  Point low = hn::Set(Four(), infinity);
  Point high = hn::Set(Four(), -infinity);

  /// Each load takes the item's next word along.
  static FastBox of(const BuildItem& item) {
    return {hn::LoadU(Four(), &item.box.low.x), hn::LoadU(Four(), &item.box.high.x)};
  }

  void grow(const FastBox& other) {
    low = hn::Min(low, other.low);
    high = hn::Max(high, other.high);
  }

  [[nodiscard]] Point twice_center() const { return hn::Add(low, high); }
  [[nodiscard]] Box box() const { return {to_vec3(low), to_vec3(high)}; }
};

/// Folds items into a `Sum`, in parallel where there are enough. Bounds and counts merge exactly,
/// so the division of the work does not show.
template <class Sum, class Add>
Sum accumulate(std::span<const BuildItem> items, Add add) {
  constexpr size_t grain = 1 << 15;
  const auto sum_of = [&](std::span<const BuildItem> part) {
    Sum sum;
    for (const BuildItem& item : part) add(sum, FastBox::of(item));
    return sum;
  };
  if (items.size() <= grain) return sum_of(items);
  using Part = tbb::blocked_range<size_t>;
  const auto merged = [](Sum a, const Sum& b) {
    a.merge(b);
    return a;
  };
  return tbb::parallel_reduce(
      Part(0, items.size(), grain), Sum{},
      [&](const Part& part, const Sum& sum) {
        return merged(sum, sum_of(items.subspan(part.begin(), part.size())));
      },
      merged);
}

struct Extents {
  FastBox box, centers;

  void merge(const Extents& other) {
    box.grow(other.box);
    centers.grow(other.centers);
  }
};

template <uint32_t Count>
struct Bins {
  std::array<std::array<FastBox, Count>, 3> boxes;
  std::array<std::array<uint32_t, Count>, 3> counts{};

  void merge(const Bins& other) {
    for (size_t axis = 0; axis < 3; ++axis) {
      for (size_t i = 0; i < Count; ++i) {
        boxes[axis][i].grow(other.boxes[axis][i]);
        counts[axis][i] += other.counts[axis][i];
      }
    }
  }
};

Vec3 bins_per_unit(const ItemRun& run, uint32_t bins) {
  const Vec3 size = greater(run.twice_centers.size(), Vec3::all(1e-30F));
  const float nearly_all = static_cast<float>(bins) - 0.01F;
  return {nearly_all / size.x, nearly_all / size.y, nearly_all / size.z};
}

template <uint32_t Count>
Split find_best_split(const ItemRun& run, const BvhCosts& costs) {
  const Point low = to_point(run.twice_centers.low);
  const Point scale = to_point(bins_per_unit(run, Count));
  const auto bins =
      accumulate<Bins<Count>>(run.items, [low, scale](Bins<Count>& sum, const FastBox& box) {
        const hn::RebindToSigned<Four> ints;
        std::array<int32_t, 4> index{};
        hn::StoreU(hn::ConvertTo(ints, hn::Mul(hn::Sub(box.twice_center(), low), scale)), ints,
                   index.data());
        for (size_t axis = 0; axis < 3; ++axis) {
          sum.boxes[axis][static_cast<size_t>(index[axis])].grow(box);
          ++sum.counts[axis][static_cast<size_t>(index[axis])];
        }
      });

  // In units of the run's own size, so that areas fit a float at any scale.
  const float unit = greater(max_component(run.box.size()), 1e-30F);
  const auto shift = static_cast<uint32_t>(std::countr_zero(costs.tested_together));
  const auto cost_of = [&, per_unit = hn::Set(Four(), 1 / unit)](const FastBox& box,
                                                                 uint32_t count) {
    const Vec3 side = to_vec3(hn::Mul(hn::Sub(box.high, box.low), per_unit));
    return (side.x * (side.y + side.z) + side.y * side.z) *
           static_cast<float>(((count - 1) >> shift) + 1);
  };
  Split best{.bins = Count};
  float least = infinity;
  for (size_t axis = 0; axis < 3; ++axis) {
    std::array<float, Count> right_costs{};
    FastBox box;
    uint32_t count = 0;
    for (uint32_t i = Count - 1; i > 0; --i) {
      box.grow(bins.boxes[axis][i]);
      count += bins.counts[axis][i];
      right_costs[i] = count > 0 ? cost_of(box, count) : infinity;
    }
    box = {};
    count = 0;
    for (uint32_t i = 1; i < Count; ++i) {
      box.grow(bins.boxes[axis][i - 1]);
      count += bins.counts[axis][i - 1];  // The first bin always holds the lowest centre.
      const float cost = cost_of(box, count) + right_costs[i];
      const bool better = cost < least;
      least = better ? cost : least;
      best.axis = better ? static_cast<int>(axis) : best.axis;
      best.first_right_bin = better ? i : best.first_right_bin;
    }
  }
  best.cost = least * square(double{unit});
  return best;
}

}  // namespace

ItemRun ItemRun::of(std::span<BuildItem> items) {
  const auto extents = accumulate<Extents>(items, [](Extents& sum, const FastBox& box) {
    sum.merge({box, {box.twice_center(), box.twice_center()}});
  });
  return {items, extents.box.box(), extents.centers.box()};
}

Split find_best_split(const ItemRun& run, const BvhCosts& costs) {
  // For a few items, the bins would take longer than the items.
  return run.items.size() > size_t{4} * max_bins ? find_best_split<max_bins>(run, costs)
                                                 : find_best_split<max_bins / 2>(run, costs);
}

size_t partition_at(const ItemRun& run, const Split& split) {
  constexpr std::array coordinates{&Vec3::x, &Vec3::y, &Vec3::z};
  const auto coordinate = coordinates[static_cast<size_t>(split.axis)];
  const float low = run.twice_centers.low.*coordinate;
  const float scale = bins_per_unit(run, split.bins).*coordinate;
  const auto plane = static_cast<float>(split.first_right_bin);
  // Swapping every item costs less than guessing which to swap.
  size_t left = 0;
  for (BuildItem& item : run.items) {
    const bool goes_left =
        (item.box.low.*coordinate + item.box.high.*coordinate - low) * scale < plane;
    std::swap(item, run.items[left]);
    left += static_cast<size_t>(goes_left);
  }
  return left;
}

size_t partition_in_half(const ItemRun& run) {
  const Vec3 size = run.twice_centers.size();
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int a) { return size[a]; });
  const auto half = std::ssize(run.items) / 2;
  std::ranges::nth_element(run.items, run.items.begin() + half, {},
                           [axis](const BuildItem& item) { return item.box.center()[axis]; });
  return static_cast<size_t>(half);
}

}  // namespace raykiln
