// Highway includes this file once for each vector target.
#if defined(RAYKILN_TRAVERSAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_TRAVERSAL_INL_H
#undef RAYKILN_TRAVERSAL_INL_H
#else
#define RAYKILN_TRAVERSAL_INL_H
#endif

#include <vector>

#include "host/cpu/lanes-inl.h"
#include "host/cpu/wide_bvh.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Takes many rays through a wide BVH together, each with its own stack, one step each per round.
/// A step has no branches and does not wait for the one before, which belongs to another ray, so
/// the core overlaps them. A single ray would stall on every guess and every load.
class Traversal {
 public:
  /// Few enough that their stacks' tops stay in the first-level cache.
  static constexpr size_t max_rays = 128;

  explicit Traversal(const WideBvh<lanes>& bvh)
      : bvh_(bvh),
        // Room for the end marker and a whole vector's store, in an odd number of cache lines.
        stack_stride_((divide_rounding_up<size_t>(bvh.stack_size() + 1 + lanes, 16) | 1) * 16),
        stack_links_(max_rays * stack_stride_, WideLink::none),
        stack_entries_(max_rays * stack_stride_, 0) {}

  /// Improves the hits of rays `first` to `first + count`.
  template <class RayOf, class Hits>
  void trace(RayOf ray_of, Hits& hits, size_t first, size_t count) {
    for_each_row(count, [&](size_t ray) {
      const Ray copy = ray_of(first + ray);
      rays_.set(ray, {copy, SlabRay::from(copy), order_bits * octant_of(copy.direction)});
      hits_.set(ray, hits.get(first + ray));
    });
    walk(count);
    for_each_row(count, [&](size_t ray) { hits.set(first + ray, hits_.get(ray)); });
  }

 private:
  struct PreparedRay {
    Ray ray;
    SlabRay slab;
    int32_t order_shift;
  };

  /// A ray's next step. `top` indexes the stacks of all rays.
  struct Step {
    uint32_t ray;
    int32_t link;
    size_t top;
  };

  /// The steps that wait for a round, by kind.
  struct Queues {
    Step* nodes_end;
    Step* leaves_end;

    /// Writes to both and keeps at most one, as a branch here could not be predicted.
    void push(Step step) {
      *nodes_end = step;
      *leaves_end = step;
      nodes_end += WideLink::is_node(step.link) ? 1 : 0;
      leaves_end += WideLink::is_leaf(step.link) ? 1 : 0;
    }
  };

  [[gnu::flatten, gnu::noinline]] void walk(size_t count) {
    Queues queues{node_steps_.data(), leaf_steps_.data()};
    for (uint32_t ray = 0; ray < count; ++ray) queues.push({ray, bvh_.root(), ray * stack_stride_ + 1});
    // Each step read frees a place, so a queue can be refilled while it is drained.
    while (queues.nodes_end != node_steps_.data() || queues.leaves_end != leaf_steps_.data()) {
      const Step* const nodes_end = std::exchange(queues.nodes_end, node_steps_.data());
      for (const Step* step = node_steps_.data(); step != nodes_end; ++step) {
        queues.push(pop(step->ray, visit_node(*step)));
      }
      const Step* const leaves_end = std::exchange(queues.leaves_end, leaf_steps_.data());
      for (const Step* step = leaf_steps_.data(); step != leaves_end; ++step) {
        queues.push(pop(step->ray, visit_leaf(*step)));
      }
    }
  }

  [[nodiscard]] Step pop(uint32_t ray, size_t top) const { return {ray, stack_links_[top - 1], top - 1}; }

  /// Pushes the children that the ray enters, the nearest last. Returns the new top.
  size_t visit_node(Step step) {
    const Floats floats;
    const Ints ints;
    const Words words;
    const auto& node = bvh_.nodes()[WideLink::node(step.link)];
    const PreparedRay ray = rays_.get(step.ray);

    // `overlap`, for all children at once and with fused multiply-adds.
    auto entry = hn::Zero(floats);
    auto exit = hn::Set(floats, hits_.get(step.ray).distance);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const auto column = static_cast<size_t>(axis);
      const auto slope = hn::Set(floats, ray.slab.slope[axis]);
      const auto middle = hn::MulAdd(hn::Load(floats, node.boxes.column(column)), slope,
                                     hn::Set(floats, ray.slab.intercept[axis]));
      const auto reach = hn::Load(floats, node.boxes.column(3 + column));
      entry = hn::Max(entry, hn::NegMulAdd(reach, hn::Abs(slope), middle));
      exit = hn::Min(exit, hn::MulAdd(reach, hn::Abs(slope), middle));
    }

    const auto places = hn::And(hn::ShiftRightSame(hn::Load(words, node.order.data()), ray.order_shift),
                                hn::Set(words, lanes - 1));
    entry = hn::TableLookupLanes(entry, hn::IndicesFromVec(floats, places));
    exit = hn::TableLookupLanes(exit, hn::IndicesFromVec(floats, places));
    const auto links = hn::TableLookupLanes(hn::Load(ints, node.links.data()), hn::IndicesFromVec(ints, places));
    return keep_on_stack(step.top, links, entry, hn::Le(entry, hn::Mul(exit, hn::Set(floats, slab_slack))));
  }

  /// Tests the leaf's spheres, and drops waiting links that lie behind the hit. Returns the new top.
  size_t visit_leaf(Step step) {
    const Floats floats;
    const Ints ints;
    const size_t index = WideLink::leaf(step.link);
    const auto& leaf = bvh_.leaves()[index];
    const Ray ray = rays_.get(step.ray).ray;

    HWY_ALIGN std::array<float, lanes> distances;
    for_each_lane([&](size_t lane) { distances[lane] = intersect(leaf.get(lane), ray); });
    const auto all = hn::Load(floats, distances.data());
    const auto nearest = hn::MinOfLanes(floats, all);
    const auto lane = static_cast<uint32_t>(hn::FindKnownFirstTrue(floats, hn::Eq(all, nearest)));
    Hit hit = hits_.get(step.ray);
    hit.consider(hn::GetLane(nearest), bvh_.first_in_leaf()[index] + lane);
    hits_.set(step.ray, hit);

    // Only the top vector's worth: deeper links get their turn, or cost one fruitless step.
    const size_t window = std::min(step.top - step.ray * stack_stride_, lanes);
    const size_t bottom = step.top - window;
    const auto entries = hn::LoadU(floats, &stack_entries_[bottom]);
    const auto ahead = hn::Le(entries, hn::Set(floats, hit.distance * slab_slack));
    return keep_on_stack(bottom, hn::LoadU(ints, &stack_links_[bottom]), entries,
                         hn::And(ahead, hn::FirstN(floats, window)));
  }

  size_t keep_on_stack(size_t top, hn::Vec<Ints> links, hn::Vec<Floats> entries, hn::Mask<Floats> keep) {
    const Floats floats;
    const Ints ints;
    hn::StoreU(hn::Compress(links, hn::RebindMask(ints, keep)), ints, &stack_links_[top]);
    hn::StoreU(hn::Compress(entries, keep), floats, &stack_entries_[top]);
    return top + hn::CountTrue(floats, keep);
  }

  const WideBvh<lanes>& bvh_;
  size_t stack_stride_;
  // Each ray's stack rests on `WideLink::none` at distance 0, which is never dropped.
  std::vector<int32_t> stack_links_;
  std::vector<float> stack_entries_;
  Columns<PreparedRay, max_rays> rays_;
  Columns<Hit, max_rays> hits_;
  std::array<Step, max_rays + 1> node_steps_{}, leaf_steps_{};
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
