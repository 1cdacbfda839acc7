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
  template <class ProbeOf, class Hits>
  void trace(ProbeOf probe_of, Hits& hits, size_t first, size_t count) {
    if (bvh_.root() == WideLink::none) return;
    for_each_row(count, [&](size_t ray) {
      const Probe copy = probe_of(first + ray);
      rays_.set(ray, {copy, SlabRay::from(copy), order_bits * octant_of(copy.direction)});
      hits_.set(ray, hits.get(first + ray));
    });
    walk(count);
    for_each_row(count, [&](size_t ray) { hits.set(first + ray, hits_.get(ray)); });
  }

 private:
  struct PreparedRay {
    Probe probe;
    SlabRay slab;
    int32_t order_shift;
  };

  struct Step {
    uint32_t ray;
    int32_t link;
  };

  /// Each pass is a short loop of its own: the longer a loop's body, the fewer steps overlap.
  [[gnu::flatten, gnu::noinline]] void walk(size_t count) {
    for (uint32_t ray = 0; ray < count; ++ray) {
      tops_[ray] = ray * stack_stride_ + 1;
      node_steps_[ray] = {ray, bvh_.root()};
    }
    size_t nodes = count;
    size_t leaves = 0;
    // Deals the rays of a queue to the queues of their next steps. The queue may be one of those.
    const auto advance = [&](std::span<const Step> steps) {
      for (const Step done : steps) {
        const Step next{done.ray, stack_links_[--tops_[done.ray]]};
        node_steps_[nodes] = next;
        leaf_steps_[leaves] = next;
        nodes += WideLink::is_node(next.link);
        leaves += WideLink::is_leaf(next.link);
      }
    };
    while (nodes + leaves > 0) {
      const std::span<const Step> at_nodes(node_steps_.data(), std::exchange(nodes, 0));
      for (const Step step : at_nodes) push_children(step);
      advance(at_nodes);

      const std::span<const Step> at_leaves(leaf_steps_.data(), std::exchange(leaves, 0));
      Shapes::for_each([&]<class Shape>() { test_leaves<Shape>(at_leaves); });
      for (const Step step : at_leaves) keep_nearest(step);
      for (const Step step : at_leaves) drop_links_behind_hit(step.ray);
      advance(at_leaves);
    }
  }

  /// Pushes the children that the ray enters, the nearest last.
  void push_children(Step step) {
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

    const auto places =
        hn::And(hn::ShiftRightSame(hn::Load(words, node.order.data()), ray.order_shift),
                hn::Set(words, lanes - 1));
    entry = hn::TableLookupLanes(entry, hn::IndicesFromVec(floats, places));
    exit = hn::TableLookupLanes(exit, hn::IndicesFromVec(floats, places));
    const auto links =
        hn::TableLookupLanes(hn::Load(ints, node.links.data()), hn::IndicesFromVec(ints, places));
    tops_[step.ray] = keep_on_stack(tops_[step.ray], links, entry,
                                    hn::Le(entry, hn::Mul(exit, hn::Set(floats, slab_slack))));
  }

  [[nodiscard]] WideBvh<lanes>::Leaf leaf_of(Step step) const {
    return bvh_.leaves()[WideLink::leaf(step.link)];
  }

  /// Finds the distances to the shapes of those leaves that hold this kind.
  template <class Shape>
  void test_leaves(std::span<const Step> steps) {
    const auto& blocks = bvh_.blocks<Shape>();
    if (blocks.empty()) return;
    if (blocks.size() < bvh_.leaf_count()) {
      size_t alike = 0;
      for (const Step step : steps) {
        alike_steps_[alike] = step;
        alike += static_cast<size_t>(leaf_of(step).block.tag() == Shapes::tag_of<Shape>());
      }
      steps = std::span(alike_steps_).first(alike);
    }
    for (const Step step : steps) {
      const auto& block = blocks[leaf_of(step).block.index()];
      const Probe probe = rays_.get(step.ray).probe;
      for_each_lane(
          [&](size_t lane) { distances_[step.ray][lane] = intersect(block.get(lane), probe); });
    }
  }

  void keep_nearest(Step step) {
    const Floats floats;
    const auto all = hn::Load(floats, distances_[step.ray].data());
    const auto nearest = hn::MinOfLanes(floats, all);
    const auto lane = static_cast<uint32_t>(hn::FindKnownFirstTrue(floats, hn::Eq(all, nearest)));
    // A miss goes to the spare row: choosing an address needs no branch.
    const auto nearer = static_cast<size_t>(hn::GetLane(nearest) < hits_.get(step.ray).distance);
    hits_.set(max_rays + nearer * (step.ray - max_rays),
              {hn::GetLane(nearest), leaf_of(step).first_primitive + lane});
  }

  /// Only the top vector's worth: deeper links get their turn, or cost one fruitless step.
  void drop_links_behind_hit(uint32_t ray) {
    const Floats floats;
    const size_t window = std::min(tops_[ray] - ray * stack_stride_, lanes);
    const size_t bottom = tops_[ray] - window;
    const auto entries = hn::LoadU(floats, &stack_entries_[bottom]);
    const auto ahead = hn::Le(entries, hn::Set(floats, hits_.get(ray).distance * slab_slack));
    tops_[ray] = keep_on_stack(bottom, hn::LoadU(Ints(), &stack_links_[bottom]), entries,
                               hn::And(ahead, hn::FirstN(floats, window)));
  }

  size_t keep_on_stack(size_t top, hn::Vec<Ints> links, hn::Vec<Floats> entries,
                       hn::Mask<Floats> keep) {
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
  Columns<PreparedRay, max_rays + 16> rays_;
  Columns<Hit, max_rays + 16> hits_;
  HWY_ALIGN std::array<std::array<float, lanes>, max_rays> distances_{};
  std::array<size_t, max_rays> tops_{};
  std::array<Step, max_rays + 1> node_steps_{}, leaf_steps_{}, alike_steps_{};
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
